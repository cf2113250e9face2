// A file without device code is left alone, and so is the launch of a kernel from another file.
// RUN: cufir-opt %s > %t && cufir-opt --cuf-to-gpu %s | diff %t -

func.func private @elsewhere() attributes {cuf.proc_attr = #cuf.cuda_proc<global>}

func.func @host(%n: i32) {
  cuf.kernel_launch @elsewhere<<<%n, %n, %n, %n, %n, %n>>>()
  return
}
