! RUN: mkdir -p %t && cd %t
! RUN: flang-22 -fc1 -emit-fir -mmlir -mlir-print-debuginfo %s -o - | cufir-opt --flang-licm --remarks 2>&1 >/dev/null | grep "remark: 'fir.load'" | FileCheck %s
! RUN: flang-22 -fc1 -emit-hlfir -mmlir -mlir-print-debuginfo %s -o - | cufir-opt --flang-licm --remarks 2>&1 >/dev/null | grep "remark: 'fir.load'" | FileCheck %s
! Which loads Fortran's rules let out of a loop, as the remarks tell it.
module state
  type pair
    integer :: left, right
  end type
  integer :: plain
  integer, target :: pointed
  integer, allocatable :: table(:)
end module

subroutine dummies(a, x, n)
  integer :: a(n), x
  do i = 1, n
    a(i) = x ! CHECK: :[[@LINE]]:{{.*}} is hoisted
  end do
end

subroutine targets(a, x, y, n)
  integer, target :: a(:), x
  integer :: y
  do i = 1, n
    a(i) = x ! CHECK: :[[@LINE]]:{{.*}} stays: it may alias the store at {{.*}}aliasing.f90:[[@LINE]]
    k = y ! CHECK: :[[@LINE]]:{{.*}} is hoisted
  end do
end

subroutine pointers(p, n)
  use state
  integer, pointer :: p(:)
  do i = 1, n
    p(i) = 0 ! CHECK: :[[@LINE]]:{{.*}} is hoisted
    j = plain ! CHECK: :[[@LINE]]:{{.*}} is hoisted
    k = pointed ! CHECK: :[[@LINE]]:{{.*}} may alias the store
  end do
end

subroutine allocatables(n)
  use state
  do i = 1, n
    table(i) = 0 ! CHECK: :[[@LINE]]:{{.*}} is hoisted
  end do
end

subroutine components(both, n)
  use state
  type(pair) :: both
  do i = 1, n
    both%left = both%right ! CHECK: :[[@LINE]]:{{.*}} is hoisted
    k = both%left ! CHECK: :[[@LINE]]:{{.*}} may alias the store
  end do
end

subroutine members(n)
  integer :: first, second, third, overlay(2)
  common /block/ first, second, third
  equivalence (overlay, first)
  do i = 1, n
    second = third ! CHECK: :[[@LINE]]:{{.*}} is hoisted
  end do
  do i = 1, n
    overlay(i) = second ! CHECK: :[[@LINE]]:{{.*}} may alias the store
  end do
end

recursive subroutine calls(x, y, n)
  integer :: x, y
  integer, save :: kept
  do i = 1, n
    call other(y)
    j = x ! CHECK: :[[@LINE]]:{{.*}} is hoisted
    k = y ! CHECK: :[[@LINE]]:{{.*}} may be changed by the operation at
    l = kept ! CHECK: :[[@LINE]]:{{.*}} may be changed by the operation at
  end do
end

subroutine unsafe(maybe, flag, a, m, n)
  integer, optional :: maybe
  integer, volatile :: flag
  integer :: a(*), few(3)
  do i = 1, n
    j = maybe ! CHECK: :[[@LINE]]:{{.*}} may read memory that is not there
    k = flag ! CHECK: :[[@LINE]]:{{.*}} reads a volatile variable
    l = a(5) ! CHECK: :[[@LINE]]:{{.*}} may read memory that is not there
    m = few(3) ! CHECK: :[[@LINE]]:{{.*}} is hoisted
  end do
end

subroutine host(n)
  integer :: whole(4), last
  integer, intent(in) :: n
  equivalence (whole(4), last)
  call inner
contains
  subroutine inner
    integer :: i, k
    do i = 1, 4
      whole(i) = last ! CHECK: :[[@LINE]]:{{.*}} may alias the store
      k = n ! CHECK: :[[@LINE]]:{{.*}} is hoisted
    end do
  end
end
