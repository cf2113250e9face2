// Both the sum and the product are invariant, but the embedding example keeps products in loops.
func.func private @use(i32, i32)
func.func @loop(%n: index, %a: i32, %b: i32) {
  %one = arith.constant 1 : index
  fir.do_loop %i = %one to %n step %one {
    %sum = arith.addi %a, %b : i32
    %product = arith.muli %a, %b : i32
    fir.call @use(%sum, %product) : (i32, i32) -> ()
  }
  return
}
