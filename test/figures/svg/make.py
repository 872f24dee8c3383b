"""Makes the SVG fixtures beside it. It needs matplotlib and RDKit."""
from pathlib import Path

import matplotlib.pyplot as plt

HERE = Path(__file__).parent

plt.rcParams["svg.hashsalt"] = "kedge"
figure, axes = plt.subplots(figsize=(4, 3), layout="constrained")
axes.bar(["Office", "R&D", "Hall"], [20, 300, 4000])
axes.set(yscale="log", ylim=(10, 10000), ylabel="Area (m$^2$)")
axes.minorticks_off()
figure.savefig(HERE / "matplotlib.svg", metadata={"Date": None, "Creator": None})
