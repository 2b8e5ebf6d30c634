import os

# As `fantan-bot` does, before numpy loads.
os.environ.setdefault("OMP_NUM_THREADS", "1")
