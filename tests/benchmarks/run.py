"""Runs every benchmark, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    failed = False
    for benchmark in sorted(Path(__file__).parent.glob("bench_*.py")):
        print(f"\n{benchmark.stem.removeprefix('bench_').capitalize()}", flush=True)
        failed |= subprocess.run([sys.executable, benchmark], check=False).returncode != 0
    sys.exit(failed)
