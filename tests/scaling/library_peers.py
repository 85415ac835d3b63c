"""Measures what the vendors' own libraries get from a device, for scripts/benchmark.

Prints a JSON object with a figure for each benchmark, in clgauge's unit. Sizes and operands are like clgauge's.
"""

import argparse
import array
import ctypes
import functools
import importlib
import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

Figures = dict[str, float]

SIDE = 8192
REPEATS = 9


class Cuda:
    def __init__(self, uuid: str) -> None:
        self.torch: Any = importlib.import_module("torch")
        self.cuda = self.torch.cuda
        uuids = [str(self.cuda.get_device_properties(index).uuid) for index in range(self.cuda.device_count())]
        if uuid not in uuids:
            raise LookupError(f"PyTorch has no CUDA device with the UUID {uuid}")
        self.cuda.set_device(uuids.index(uuid))

    def rate(self, amount: float, work: Callable[[], object]) -> float:
        """Thousands of millions a second, by CUDA's events. The first run only warms up."""
        times = []
        for _ in range(REPEATS + 1):
            start, end = self.cuda.Event(enable_timing=True), self.cuda.Event(enable_timing=True)
            # The device is kept busy until all is enqueued, so that Python's own time does not count.
            self.cuda._sleep(1_000_000)
            start.record()
            work()
            end.record()
            end.synchronize()
            times.append(float(start.elapsed_time(end)))
        return amount / statistics.median(times[1:]) / 1e6

    def copies(self, size: int) -> Figures:
        source, sink = (self.torch.ones(size, dtype=self.torch.uint8, pin_memory=True) for _ in range(2))
        uploaded, downloaded = source.cuda(), source.cuda()
        beside = self.cuda.Stream()

        def upload() -> None:
            uploaded.copy_(source, non_blocking=True)

        def download() -> None:
            sink.copy_(downloaded, non_blocking=True)

        def both() -> None:
            beside.wait_stream(self.cuda.current_stream())
            upload()
            with self.cuda.stream(beside):
                download()
            self.cuda.current_stream().wait_stream(beside)

        return {"transfer.to-device": self.rate(size, upload), "transfer.to-host": self.rate(size, download),
                "transfer.both": self.rate(2 * size, both)}

    def product(self, kind: str, values: range, multiply: Callable[[Any, Any], object], any_layout: bool) -> float:
        left, right = (self.torch.randint(values.start, values.stop, (SIDE, SIDE), device="cuda").float()
                       .to(getattr(self.torch, kind)) for _ in range(2))
        layouts = [(left, right.t())] + ([(left, right), (left.t(), right)] if any_layout else [])
        return max(self.rate(2 * SIDE**3, functools.partial(multiply, *layout)) for layout in layouts)

    def products(self) -> Figures:
        torch = self.torch
        one = torch.ones((), device="cuda")

        def scaled(left: Any, right: Any) -> object:
            return torch._scaled_mm(left, right, one, one, out_dtype=torch.bfloat16, use_fast_accum=True)

        figures = {}
        for name, kind, multiply in [("kernel.matmul", "float32", torch.mm),
                                     ("compute.matrix-fp16", "float16", torch.mm),
                                     ("compute.matrix-bf16", "bfloat16", torch.mm),
                                     ("compute.matrix-tf32", "float32", torch.mm),
                                     ("compute.matrix-int8", "int8", torch._int_mm),
                                     ("compute.matrix-fp8", "float8_e4m3fn", scaled),
                                     ("compute.matrix-fp64", "float64", torch.mm)]:
            torch.backends.cuda.matmul.allow_tf32 = name == "compute.matrix-tf32"
            plain = name == "kernel.matmul"
            try:
                figures[name] = self.product(kind, range(1, 32) if plain else range(-1, 2), multiply, plain)
            except RuntimeError as error:
                print(f"cuBLAS gives no {name}: {error}", file=sys.stderr)
        return figures


def cuda_figures(uuid: str) -> Figures:
    cuda = Cuda(uuid)
    # clgauge's size, and nvbandwidth's.
    small, large = cuda.copies(128 << 20), cuda.copies(512 << 20)
    return {name: max(small[name], large[name]) for name in small} | cuda.products()


def openblas_figures(path: str, threads: int) -> Figures:
    library = ctypes.CDLL(path)
    library.openblas_set_num_threads(threads)
    # An OpenBLAS that is older than the processor falls back to slow kernels, and this shows it.
    library.openblas_get_config.restype = ctypes.c_char_p
    print(library.openblas_get_config().decode(), file=sys.stderr)
    side = 2048 if threads < 16 else 4096
    entries = array.array("f", random.choices(range(1, 32), k=side + 1)) * side
    left, right, product = ((ctypes.c_float * side**2).from_buffer_copy(entries) for _ in range(3))
    row_major, as_stored = 101, 111
    times = []
    for _ in range(REPEATS + 1):
        start = time.perf_counter()
        library.cblas_sgemm(row_major, as_stored, as_stored, side, side, side, ctypes.c_float(1), left, side,
                            right, side, ctypes.c_float(0), product, side)
        times.append(time.perf_counter() - start)
    if product[0] != sum(left[inner] * right[inner * side] for inner in range(side)):
        sys.exit("OpenBLAS gave a wrong product.")
    return {"kernel.matmul": 2 * side**3 / statistics.median(times[1:]) / 1e9}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    libraries = parser.add_subparsers(dest="library", required=True)
    libraries.add_parser("cuda", help="cuBLAS and CUDA's pinned copies, through PyTorch").add_argument("uuid")
    openblas = libraries.add_parser("openblas")
    openblas.add_argument("path")
    openblas.add_argument("threads", type=int)
    options = parser.parse_args()
    try:
        figures = (cuda_figures(options.uuid) if options.library == "cuda"
                   else openblas_figures(options.path, options.threads))
    except (ImportError, LookupError) as error:
        print(f"This peer is left out: {error}.", file=sys.stderr)
        figures = {}
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
