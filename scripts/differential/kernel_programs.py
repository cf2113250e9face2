"""Seeded programs of kernel loops. Without ", device" each is plain Fortran with the same output."""

from random import Random

HEAD = """program kernels
  implicit none
  integer, device :: source(9, 9, 9), result(9, 9, 9)
  integer :: host(9, 9, 9), i, j, k, m, n, scale, own, total
  host = reshape([(mod(i * i, 97) - 40, i = 1, 729)], [9, 9, 9])
  source = host
  result = host
  n = 7
"""

REPORT = """  host = result
  print '(2i12)', total, sum(host * reshape([(mod(i, 11), i = 1, 729)], [9, 9, 9]))
"""

BOUNDS = ["1, 9", "2, n", "n, 1, -1", "9, 2, -3", "1, n, 2", "5, n - 3"]
REDUCTIONS = {
    "+": "total + own",
    "max": "max(total, own)",
    "min": "min(total, own)",
    "ieor": "ieor(total, own)",
}


def expression(random: Random, leaves: list[str], depth: int) -> str:
    if depth == 0:
        return random.choice(leaves)
    form = random.choice([
        "({0} + {1})", "({0} - {1})", "mod({0} * {1}, 101)", "({0} / 3)", "modulo({0}, 5)",
        "min({0}, {1})", "merge({0}, n, {1} > 0)", "({0} / (abs({1}) + 1))",
    ])  # fmt: skip
    return form.format(
        expression(random, leaves, depth - 1), expression(random, leaves, depth - 1)
    )


def kernel_loop(random: Random) -> str:
    indices = ["i", "j", "k"][: random.randint(1, 3)]
    element = ", ".join([*indices, "2", "3"][:3])
    leaves = [*indices, "n", "scale", f"source({element})", f"source(10 - {element})"]
    operator, update = random.choice(list(REDUCTIONS.items()))
    sizes = ", ".join(random.choice(["1", "2", "4"]) for _ in indices)
    given = f"({sizes})" if len(indices) > 1 else sizes
    launch = random.choice(["*, *", f"*, {given}", f"{given}, {given}"])
    clause = random.choice(["", f" reduce({operator}:total)"])
    lines = [
        f"scale = {random.randint(-5, 5)}; total = {random.randint(-5, 5)}",
        f"!$cuf kernel do({len(indices)}) <<<{launch}>>>{clause}",
        *(f"do {index} = {random.choice(BOUNDS)}" for index in reversed(indices)),
        f"own = {expression(random, leaves, 2)}",
        f"do m = 1, {random.choice(['3', 'scale', 'i'])}",
        f"own = mod(own + {expression(random, [*leaves, 'm'], 1)}, 101)",
        "end do",
        f"result({element}) = {expression(random, [*leaves, 'own'], 1)}",
        f"{random.choice(['', 'if (own > 0) '])}total = {update}",
        *("end do" for _ in indices),
    ]
    return "".join(f"  {line}\n" for line in lines) + REPORT


def kernel_program(seed: int, loops: int = 4) -> str:
    random = Random(seed)
    return HEAD + "".join(kernel_loop(random) for _ in range(loops)) + "end program\n"
