! RUN: mkdir -p %t && cd %t && flang-22 %s -o plain && ./plain > expected
! RUN: flang-22 -fc1 -emit-fir %s -o - | cufir-opt --cse --flang-licm --cse -o fir.fir
! RUN: flang-22 -fc1 -emit-hlfir %s -o - | cufir-opt --cse --flang-licm --cse -o hlfir.fir
! RUN: flang-22 -fc1 -emit-obj -mrelocation-model pic -pic-level 2 fir.fir
! RUN: flang-22 -fc1 -emit-obj -mrelocation-model pic -pic-level 2 hlfir.fir
! RUN: flang-22 fir.o -o fir && ./fir | diff expected -
! RUN: flang-22 hlfir.o -o hlfir && ./hlfir | diff expected -
! A program full of hidden writes and guarded traps prints the same after the passes as before.
module hidden
  implicit none
  type counted
    integer :: value = 0
  contains
    final :: count_final
  end type
  type holder
    integer :: size = 0
    integer, allocatable :: data(:)
    integer, pointer :: link => null()
  end type
  integer :: finals = 0
contains
  subroutine count_final(self)
    type(counted), intent(inout) :: self
    finals = finals + 1
  end subroutine

  integer function finalizers(n) result(s)
    integer :: n, i
    type(counted) :: a, b
    s = 0
    do i = 1, n
      a = b
      s = s + finals
    end do
  end function

  integer function owners() result(s)
    type(holder), target :: a
    type(holder) :: b
    integer, allocatable :: c(:), d(:)
    integer :: i
    a%data = [1, 2]; b%data = [5, 6]; b%link => a%size; c = [7]; s = 0
    do i = 1, 3
      s = s + a%data(1) + a%size + c(1)
      b%link = 10 * i
      s = s + a%size
      b%data(1) = b%data(1) + i
      d = [c(1) + i, 0]
      call move_alloc(d, c)
      if (i == 2) a = b
    end do
  end function

  integer function same_pointer(p, q, other) result(s)
    integer, pointer :: p, q
    integer, target :: other
    integer :: i
    s = 0
    do i = 1, 3
      s = s + p
      q => other
    end do
  end function

  integer function sections(a, stride, n, maybe) result(s)
    integer :: a(:), stride, n, i
    integer, optional :: maybe(:)
    s = 0
    do i = 1, n
      if (stride /= 0) s = s + sum(a(1:3:stride))
      if (present(maybe)) s = s + size(maybe) + sum(maybe(1:2))
    end do
  end function

  integer function arrays(n) result(s)
    integer :: n, i, j, k, a(4), b(4)
    a = [1, 2, 3, 4]; b = 0; k = 1
    do i = 1, n
      a = a(4:1:-1) + a(1) * k
      where (a > 6) b = b + a(2) / k
      forall (j = 1:3, a(j) > k) a(j) = a(j + 1) - k
      do concurrent (j = 1:4) local_init(k)
        k = k + j
        b(j) = b(j) + k + n
      end do
      associate (first => a(1))
        first = first + 1
      end associate
      k = k + mod(a(1), 2)**2
    end do
    s = sum(a) + 3 * sum(b) + k
  end function

  integer function text() result(s)
    character(4) :: line
    character :: letter
    integer :: i, number
    namelist /group/ number
    character(24) :: input
    s = 0; number = 0; line = '0000'
    do i = 1, 3
      write (line, '(i4)') 1111 * i
      letter = line(1:1)
      write (input, '(a,i0,a)') '&group number=', i, ' /'
      read (input, nml=group)
      s = s + ichar(letter) + number
    end do
  end function

  recursive integer function saved(depth) result(s)
    integer :: depth, i
    integer, save :: calls = 0
    calls = calls + 1; s = 0
    do i = 1, depth
      s = s + saved(depth - 1)
      s = s + calls
    end do
  end function
end module

subroutine overlay(s)
  integer :: s, whole(4), last
  equivalence (whole(4), last)
  whole = 0; s = 0
  call fill
contains
  subroutine fill
    integer :: i
    do i = 1, 4
      whole(i) = i
      s = s + last
    end do
  end subroutine
end subroutine

program execution
  use hidden
  implicit none
  integer, target :: one = 1, two = 2
  integer, pointer :: p
  integer :: s, three(3) = [1, 2, 3]
  s = finalizers(3); print *, s
  s = owners(); print *, s
  p => one
  s = same_pointer(p, p, two); print *, s
  print *, sections(three, 0, 2), sections(three, 2, 2, three)
  print *, arrays(0), arrays(3)
  s = text(); print *, s
  s = saved(3); print *, s
  call overlay(s); print *, s
end program
