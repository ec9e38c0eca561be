"""From measurements to advice. docs/results.md has the files, and docs/method.md the statistics.

  folder.py, journal.py, benchmarks.py   read measurements (measurements.py, run.py)
  ranking.py                             ranks them (results.py), by the estimators of estimates.py
  verdict.py, terminal.py, table.py      put a ranking into words
  merge.py, compare.py, race.py          are the other commands
"""
