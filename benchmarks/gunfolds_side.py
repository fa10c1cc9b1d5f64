"""Run by the Python that has gunfolds: solve the graph given as an argument, and print the time and class."""

import json
import sys
import time

from gunfolds.conversions import num2CG
from gunfolds.solvers.clingo_rasl import drasl

if __name__ == "__main__":
    rows, threads = json.loads(sys.argv[1]), int(sys.argv[2])
    graph = {
        source: {target: code for target, code in enumerate(row, start=1) if code}
        for source, row in enumerate(rows, start=1)
    }
    print("ready", flush=True)
    began = time.perf_counter()
    found = drasl([graph], urate=20, scc=True, capsize=0, pnum=threads)
    seconds = time.perf_counter() - began
    print("solved", flush=True)
    members = [
        [[source - 1, target - 1] for source, row in num2CG(number, len(rows)).items() for target in row]
        for number in {number for number, _ in found or ()}
    ]
    print(json.dumps({"seconds": seconds, "members": members}))
