! An internal procedure loses the arguments and results that are not needed (here the length and
! the result of a character function), and the program still compiles and prints the same.
! RUN: flang-22 -fc1 -emit-fir %s -o - | cufir-opt --remove-dead-values -o %t.fir
! RUN: FileCheck %s --check-prefix=IR < %t.fir
! RUN: flang-22 -fc1 -emit-obj -mrelocation-model pic -pic-level 2 %t.fir -o %t.o
! RUN: flang-22 %t.o -o %t && %t | FileCheck %s

! IR: func.func private @_QFPword(%arg0: !fir.ref<!fir.char<1,5>>, %arg1: {{.*}} {fir.host_assoc}) attributes
! IR: func.func private @_QFPpassed({{.*}}) -> i32
! CHECK: hello 7 7
program main
  implicit none
  integer :: total
  total = 3
  call add(4)
  print '(a, 2i2)', word(), total, apply(passed)
contains
  subroutine add(n)
    integer, value :: n
    total = total + n
  end subroutine

  character(5) function word()
    word = "hello"
  end function

  integer function passed()
    passed = 7
  end function

  integer function apply(f)
    interface
      integer function f()
      end function
    end interface
    apply = f()
  end function
end program
