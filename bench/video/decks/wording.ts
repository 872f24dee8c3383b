// The words from which slides are dealt.

export type Wording = Record<'titles' | 'points' | 'terms' | 'measures', string[]>

const parted = (text: string) => text.split(/\s*[|\n]\s*/)

export const ENGLISH: Wording = {
  titles: parted(`Gradient Descent | Hash Tables | Why Caches Work | Photosynthesis | Supply and Demand | Bayes' Rule
    The Carbon Cycle | Sorting in Practice | Results | What Is Entropy? | Lecture 7: Graph Search | Virtual Memory
    Enzyme Kinetics | Summary | Public-Key Cryptography | Overfitting and Regularisation | Plate Tectonics | Next Steps`),
  points: parted(`The learning rate sets the size of each step | A collision occurs when two keys share a slot
    Lookups take constant time on average | Chlorophyll absorbs red and blue light | Prices rise when demand exceeds supply
    Recently used data is likely to be used again | Oceans take up about 25% of emitted carbon | Quicksort is not stable
    Entropy measures the uncertainty of a source | Breadth-first search visits the nearest nodes first
    Each process has its own page table | A page fault costs roughly 8 ms on a hard disk | Enzymes lower the activation energy
    The private key never leaves its owner | Hold out 20% of the data for validation | Dropout disables random units
    Plates move 2 to 10 cm a year | Read chapter 4 (pages 81-97) before Friday | What happens if the table is full?
    Definition: a tree is a connected graph with no cycles | Small batches give noisy but cheap estimates
    The prior states what we believe before any evidence is seen, and the posterior what we believe afterwards
    Doubling the array whenever it fills keeps the amortised cost of an insertion low, at the price of unused space
    Temperature and pH both change the rate | Example: Dijkstra's algorithm | Simple to implement | Needs more memory
    Works well for sparse inputs | Sensitive to outliers | First described by Shannon in 1948 | No closed form exists`),
  terms: parted(
    'Baseline | Linear | Forest | Network | Parser | Storage | Encoder | Decoder | Europe | Africa | Control',
  ),
  measures: parted('Method | Accuracy | Time (ms) | Memory | Cost | Recall | Samples'),
}

export const CHINESE: Wording = {
  titles: parted(
    '梯度下降 | 哈希表的原理 | 光合作用 | 供给与需求 | 实验结果 | 虚拟内存 | 本章小结 | 图的搜索算法 | 什么是信息熵',
  ),
  points: parted(`学习率决定每一步的大小 | 两个键落入同一位置时发生冲突 | 查找的平均时间为常数 | 叶绿素吸收红光和蓝光
    需求大于供给时价格上涨 | 每个进程都有自己的页表 | 私钥不能交给任何人 | 留出一部分数据用于验证 | 实现简单，但占用内存较多
    广度优先搜索先访问最近的结点 | 温度会影响反应速率 | 请在周五之前阅读第四章 | 对异常值比较敏感`),
  terms: parted('基线 | 线性模型 | 随机森林 | 神经网络 | 编码器 | 解码器 | 对照组'),
  measures: parted('方法 | 准确率 | 时间 | 内存 | 成本'),
}

export const FORMULAS = String.raw`E = mc^{2}
x = \frac{-b \pm \sqrt{b^{2} - 4ac}}{2a}
P(A|B) = \frac{P(B|A)P(A)}{P(B)}
H(X) = -\sum_{i=1}^{n} p_{i} \log p_{i}
\theta_{t+1} = \theta_{t} - \eta \nabla L(\theta_{t})
f(x) = ax^{2} + bx + c
\int_{0}^{1} x^{2} dx = \frac{1}{3}
T(n) = 2T(n/2) + O(n)`.split('\n')
