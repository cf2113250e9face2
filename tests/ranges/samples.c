// Draws values that favour the edges of their type, and ranges around them.
#include "samples.h"

static uint64_t sample_word(Sampler *sampler) {
  return hash_combine(hash_combine(0, ++sampler->state), 1);
}

uint64_t sample_below(Sampler *sampler, uint64_t limit) {
  return sample_word(sampler) % limit;
}

Bits sample_value(Sampler *sampler, uint32_t width) {
  Bits near = (Bits)sample_below(sampler, 9) - 4;
  Bits power = (Bits)1 << sample_below(sampler, width);
  Bits high = (Bits)sample_word(sampler) << 64;
  Bits any = high | sample_word(sampler);
  const Bits choices[] = {near, power + near, near - power, (Bits)largest_signed(width) + near,
                          any,  any % power};
  return bits_truncate(choices[sample_below(sampler, COUNT_OF(choices))], width);
}

static Bits sample_distance(Sampler *sampler, Bits room, uint32_t width) {
  Bits distance =
      sample_below(sampler, 2) ? sample_below(sampler, 3) : sample_value(sampler, width);
  return distance < room ? distance : room;
}

IntegerRange sample_range_around(Sampler *sampler, Bits value, uint32_t width) {
  Bits mask = bits_mask(width);
  Bits rank = value ^ ((Bits)largest_signed(width) + 1); // its place in the signed order
  Bits low = value - sample_distance(sampler, value, width);
  Bits high = value + sample_distance(sampler, mask - value, width);
  Bits signed_low = (value - sample_distance(sampler, rank, width)) & mask;
  Bits signed_high = (value + sample_distance(sampler, mask - rank, width)) & mask;
  IntegerRange as_unsigned = range_unsigned(low, high, width);
  IntegerRange as_signed =
      range_signed(bits_signed(signed_low, width), bits_signed(signed_high, width), width);
  const IntegerRange choices[] = {as_unsigned, as_signed,
                                  range_intersection(as_unsigned, as_signed)};
  return choices[sample_below(sampler, COUNT_OF(choices))];
}

bool range_holds(IntegerRange range, Bits value) {
  SignedBits as_signed = bits_signed(value, range.width);
  return range.unsigned_min <= value && value <= range.unsigned_max &&
         range.signed_min <= as_signed && as_signed <= range.signed_max;
}
