// Sentences of made lectures. A slide would show the words that begin with an asterisk.
// biome-ignore format: one sentence a line
export const SENTENCES = `
The *mitochondria make most of the energy, by *oxidative *phosphorylation.
In *glycolysis, one molecule of sugar is split into two of *pyruvate.
The *endoplasmic *reticulum folds proteins, and sends them to the *Golgi body.
Each *ribosome reads the message one *codon at a time.
Light is caught in the *thylakoid, and the enzyme *rubisco then fixes carbon.
During *meiosis the *homologous pairs line up and swap their parts.
We deploy the service on *Kubernetes, and watch it with *Prometheus and *Grafana.
The data lives in *Postgres, with *Redis as a cache in front of it.
A request is *idempotent if sending it twice does no harm.
We train the network in *PyTorch, though *TensorFlow would do as well.
Use *NumPy for the arrays, and *Matplotlib for the pictures.
A *mutex guards the queue, and a *semaphore counts the free slots.
The method of *Dijkstra finds shortest paths, and that of *Kruskal finds a spanning tree.
With *memoization the *Fibonacci numbers take only linear time.
Every *eigenvector of a *Hermitian matrix has a real *eigenvalue.
The *Jacobian holds first derivatives, and the *Hessian holds the second.
By the theorem of *Cauchy, a *holomorphic function has no residue there.
The *Lebesgue integral goes further than that of *Riemann.
A *Poisson process counts arrivals, and a *Bernoulli trial has two outcomes.
If the errors show *heteroscedasticity, the usual intervals are too narrow.
The *softmax turns the *logits into a distribution over the classes.
We minimise the loss by *stochastic descent, using *backpropagation.
The *Hamiltonian gives the energy in the equation of *Schrödinger.
No two *fermions share a state, but any number of *bosons can.
In an *adiabatic step no heat flows, as in the cycle of *Carnot.
The *enthalpy falls, so the reaction is *exothermic.
A *nucleophile attacks the *carbonyl, and we get an *aldehyde.
The two *enantiomers differ only in their *chirality.
The drug *metformin is the first choice, and *warfarin thins the blood.
With *tachycardia and *dyspnea, think of an *embolism.
The *amygdala handles fear, and the *hippocampus lays down memories.
The signal crosses the *synapse by way of *acetylcholine.
The *Keynesian view holds that demand sets output, and that *stagflation is rare.
A *monopsony has one buyer, where an *oligopoly has few sellers.
The peace of *Westphalia ended the war that the *Habsburgs had begun.
The city of *Tenochtitlan fell in the reign of *Moctezuma.
For *Nietzsche and for *Kierkegaard, reason is not the whole of life.
The *epistemology of *Descartes starts from doubt.
At a *subduction zone the *lithosphere sinks into the *asthenosphere.
The rocks of the *Cretaceous lie above those of the *Triassic.
A *phoneme is a unit of sound, and a *morpheme is a unit of meaning.
The court may grant *certiorari, or rule that *estoppel bars the claim.
Sample at twice the *Nyquist frequency, or you will hear *aliasing.
The *Laplace transform turns a *convolution into a product.
Commit the change in *GitHub, and let *Terraform build the servers.
The flow is *laminar while the number of *Reynolds stays small.
The *allele is recessive, so a *heterozygous plant looks normal.
The *parallax of a *Cepheid gives us the first rung of the ladder.
`.trim().split('\n')
