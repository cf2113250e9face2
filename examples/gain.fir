// A kernel loop that is worth a look after: cufir-opt --flang-licm gain.fir
func.func @amplify(%k: i32, %gain: !fir.ref<f32>, %y: !fir.ref<!fir.array<64xf32>>, %n: index) {
  %one = arith.constant 1 : index
  cuf.kernel<<<*, *>>> (%i : index) = (%one : index) to (%n : index) step (%one : index) {
    %w = fir.convert %k : (i32) -> f32
    %g = fir.load %gain : !fir.ref<f32>
    %product = arith.mulf %w, %g : f32
    %element = fir.array_coor %y %i : (!fir.ref<!fir.array<64xf32>>, index) -> !fir.ref<f32>
    fir.store %product to %element : !fir.ref<f32>
    "fir.end"() : () -> ()
  }
  return
}
