! RUN: flang-22 -fc1 -w -funsigned -emit-fir -O2 %s -o %t.fir
! RUN: flang-22 -fc1 -w -funsigned -emit-hlfir %s -o %t.hlfir
! RUN: fir-opt-22 %t.fir -o %t.want && cufir-opt %t.fir | cmp - %t.want
! RUN: fir-opt-22 %t.hlfir -o %t.want && cufir-opt %t.hlfir | cmp - %t.want
! RUN: fir-opt-22 --mlir-print-op-generic %t.hlfir -o %t.generic
! RUN: cufir-opt --mlir-print-op-generic %t.hlfir | cmp - %t.generic
! RUN: cufir-opt %t.generic | cmp - %t.want
! A wide sample of Fortran is printed byte for byte as fir-opt prints it.
module m
  use iso_c_binding
  use ieee_arithmetic
  type, abstract :: base
    integer :: k = 3
  contains
    procedure(iface), deferred :: f
  end type
  abstract interface
    pure real function iface(x)
      import; class(base), intent(in) :: x
    end function
  end interface
  type, extends(base) :: child
    real(10) :: q = 0.1_10
    complex :: z(3) = (1.0, 2.5)
    character(len=5, kind=4) :: w = 4_'abc'
    type(child), pointer :: next => null()
    integer, allocatable :: al(:,:)
    procedure(iface), pointer, nopass :: pp => null()
  contains
    procedure :: f
    final :: fin
  end type
  integer :: big(200) = [(i*i, i=1,200)]
  real(8) :: tab(2,3) = reshape([1d0/3,1d10,123456789d0,1d-5/7,1d300,0.00123456789d0],[2,3])
  logical :: l(3) = [.true.,.false.,.true.]
  complex(8) :: cz(2) = [(1d0,2d0),(0.1d0,1d0/3)]
  real(10) :: e10(2) = [0.1_10, 1.5_10]
  real(2) :: h = 0.1
  integer(16) :: huge16 = huge(1_16)
  character(10) :: s = 'he"l\o'
  common /cb/ c1, c2
contains
  pure real function f(x)
    class(child), intent(in) :: x
    f = x%k
  end function
  subroutine fin(x)
    type(child) :: x
  end subroutine
  subroutine go(a, b, n, o, p, ar, str)
    real :: a(:,:), b(n,n); class(base), allocatable :: o; class(*), pointer :: p; real :: ar(..)
    character(*) :: str; integer, volatile :: v; real :: t; logical :: mk(n,n); integer :: idx(3)
    character(:), allocatable :: ds
    !dir$ unroll 4
    do i = 1, n
      a(i,1) = o%f() + anint(t) + aint(t) + nint(t) + fraction(t) + spacing(t) + bessel_j0(t) + erfc(t) + hypot(t,t) + sign(t,t) + t**i + ceiling(t)
    end do
    !dir$ vector always
    !dir$ ivdep
    do i = 1, n
      a(i,1) = a(i,2) + v + ishftc(i,2) + leadz(i) + popcnt(i) + dshiftl(i,i,3) + modulo(i,n) + ibits(i,1,2)
    end do
    !dir$ novector
    !dir$ unroll_and_jam 2
    do i = 1, n
      !dir$ forceinline
      call fin2(t)
    end do
    do concurrent (i=1:n, j=1:n, i/=j) local(t) reduce(+:k)
      t = 1; b(i,j) = t; k = k + 1
    end do
    forall (i=1:n, b(i,i) > 0) b(i,i) = a(i,1)
    where (b > 0); b = 1; elsewhere (b < -1); b = 2; elsewhere; b = 3; end where
    b(idx,1) = 2
    select type (p)
    type is (integer); print *, p
    class is (child); print *, p%z%re
    type is (character(*)); print *, p
    end select
    select rank (ar)
    rank (1); print *, ar
    rank default
    end select
    select case (str)
    case ('a':'c'); goto 10
    end select
    select case (n)
    case (:0, 5, 7:9); stop 1
    end select
    goto (10, 20) n
10  b = matmul(transpose(b), cshift(b,1)) + eoshift(b,1) + reshape(a,[n,n]) + sum(b) + maxval(b,mask=mk) + product(b)+count(mk)+dot_product(b(:,1),b(:,2))
20  ds = trim(str) // 'x' // max(str, 'b'); i = index(str,'a'); idx(1:2) = maxloc(b)
    if (ieee_is_nan(t) .or. ieee_is_finite(t) .or. isnan(t) .or. all(mk) .or. str < 'a') t = ieee_value(t, ieee_quiet_nan)
    t = nearest(t,1.0) + scale(t,2) + abs(cz(1)**2 / cz(2)) + transfer(i,t) + merge(1,2,cz(1)==cz(2))+ieee_rint(t)+ieee_logb(t)+ieee_fma(t,t,t)+ieee_max(t,t)+sinpi(t)+ieee_int(t,ieee_up)
    call ieee_set_rounding_mode(ieee_up); call ieee_set_flag(ieee_overflow,.true.); call mvbits(i,1,2,j,3)
    block; real :: tmp(n); tmp = 1; call fin2(tmp); call fin2(a(1,:)); end block
    read(*,*,err=10,end=20) (b(i,1), i=1,n)
    call inner
  contains
    subroutine inner
      print *, a,b,n,i,j,k,t,mk,idx,ds,str,v,k1,k2,k3,k4,k5,k6,k7
    end subroutine
  end subroutine
end module
subroutine many
  integer a1,a2,a3,a4,a5,a6,a7,a8,a9,b1,b2,b3,b4,b5,b6,b7,b8,b9
  unsigned :: u
  call x(y); u = u + 1u
contains
  subroutine y
    print *, a1,a2,a3,a4,a5,a6,a7,a8,a9,b1,b2,b3,b4,b5,b6,b7,b8,b9
  end subroutine
end
