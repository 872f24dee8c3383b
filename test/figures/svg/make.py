"""Makes the SVG fixtures beside it. It needs matplotlib and RDKit."""
from pathlib import Path

import matplotlib.pyplot as plt
from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

HERE = Path(__file__).parent
plt.rcParams["svg.hashsalt"] = "kedge"


def bars(name, categories, values, **settings):
    figure, axes = plt.subplots(figsize=(4, 3), layout="constrained")
    axes.bar(categories, values)
    axes.set(**settings)
    axes.minorticks_off()
    figure.savefig(HERE / name, metadata={"Date": None, "Creator": None})


bars("log.svg", ["Office", "R&D", "Hall"], [20, 300, 4000], yscale="log", ylim=(10, 10000), ylabel="Area (m$^2$)")
bars("linear.svg", ["Office", "Store", "Hall"], [20, 35.5, 60], yticks=[0, 20, 40, 60])

drawer = rdMolDraw2D.MolDraw2DSVG(300, 200)
rdMolDraw2D.PrepareAndDrawMolecule(drawer, Chem.MolFromSmiles("CC(=O)Nc1ccc(O)cc1"))
drawer.FinishDrawing()
(HERE / "rdkit.svg").write_text(drawer.GetDrawingText())
