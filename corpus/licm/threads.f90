! RUN: flang-22 -fc1 -emit-fir %s -o - | cufir-opt --flang-licm | FileCheck --check-prefix=ALONE %s
! RUN: flang-22 -fc1 -emit-fir -fopenmp %s -o - | cufir-opt --flang-licm | FileCheck --check-prefix=SHARED %s
! RUN: flang-22 -fc1 -emit-fir -x cuda %s -o - | cufir-opt --flang-licm | FileCheck --check-prefix=SHARED %s
! Where threads share the arguments, a call may be the barrier that shows another thread's write.

! ALONE: fir.load %{{.*}} : !fir.ref<f32>
! ALONE: fir.do_loop
! SHARED: fir.call
! SHARED-NEXT: fir.load %{{.*}} : !fir.ref<f32>
module team
  interface
    !@cuf attributes(device) &
    subroutine wait_for_others
    end
  end interface
contains
  !@cuf attributes(device) &
  subroutine relay(a, x, n)
    real :: a(n)
    do i = 1, n
      call wait_for_others
      a(i) = x
    end do
  end
end
