// The loops of loops.cuf, as one would write them for OpenCL on a CPU. All take the same arguments.
#define ARGUMENTS                                                                                  \
  global double *restrict a, global double *restrict b, global double *restrict c, long n, double r

kernel void fill(ARGUMENTS) {
  long i = get_global_id(0), j = get_global_id(1);
  a[i + n * j] = 0;
  b[i + n * j] = (i + 1 + 3 * (j + 1)) % 16;
  c[i + n * j] = (5 * (i + 1) + j + 1) % 8;
}

kernel void triad(ARGUMENTS) {
  long at = get_global_id(0) + n * get_global_id(1);
  a[at] = b[at] + r * c[at];
}

kernel void stencil(ARGUMENTS) {
  long i = get_global_id(0), j = get_global_id(1), at = i + n * j;
  if (i > 0 && i < n - 1 && j > 0 && j < n - 1) {
    a[at] = r * (b[at - 1] + b[at + 1] + b[at - n] + b[at + n]);
  }
}

// Each work-item sums one column.
kernel void dot_product(ARGUMENTS) {
  long j = get_global_id(0);
  double total = 0;
  for (long at = n * j; at < n * (j + 1); at++) {
    total += b[at] * c[at];
  }
  a[j] = total;
}

kernel void matmul(ARGUMENTS) {
  long i = get_global_id(0), j = get_global_id(1);
  double element = 0;
  for (long k = 0; k < n; k++) {
    element += b[i + n * k] * c[k + n * j];
  }
  a[i + n * j] = r * element;
}
