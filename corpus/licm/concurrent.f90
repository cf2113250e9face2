! RUN: flang-22 -fc1 -emit-fir %s -o - | cufir-opt --flang-licm | FileCheck %s
! Operations pass through the wrapper of a DO CONCURRENT, and never come to rest in it.

! CHECK: arith.mulf
! CHECK: fir.do_concurrent {
! CHECK-NEXT: fir.alloca
! CHECK-NEXT: fir.declare
! CHECK-NEXT: fir.do_concurrent.loop
! CHECK-NOT: arith.mulf
subroutine fill(a, x, n)
  real :: a(n)
  do concurrent (i = 1:n)
    a(i) = x * x
  end do
end
