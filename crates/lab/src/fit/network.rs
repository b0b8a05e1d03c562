//! The article's neural network: six inputs, six tanh neurons and one output.

use linfa_linalg::cholesky::SolveCInplace;
use multiversion::multiversion;
use ndarray::Array2;
use pipple_engine::board::{HOME, Position};
use pipple_formulas::features::Unit;
use rayon::prelude::*;

use crate::domain::Domain;

const NEURONS: usize = 6;
/// Each neuron has six input weights, a bias and an output weight. The output bias comes last.
const PER_NEURON: usize = HOME + 2;
const SIZE: usize = NEURONS * PER_NEURON + 1;
const SEED: u64 = 1995;
const STEPS: usize = 100;
/// Several starts on a sample find a better network, sooner, than one start on every position.
const STARTS: u64 = 2;
const SAMPLE: usize = 4096;

type Parameters = [f64; SIZE];

/// Inputs, target and weight. Inputs and target are scaled to about -1..1.
type Example = ([f64; HOME], f64, f64);

fn inputs(position: &Position) -> [f64; HOME] {
    position.home().map(|men| (f64::from(men) - 2.0) / 4.0)
}

const PIPPLES_CENTRE: f64 = 700.0;
const PIPPLES_SCALE: f64 = 200.0;

/// A trained network.
pub(crate) struct Network {
    parameters: Parameters,
    /// The positions that it was trained on.
    pub trained_on: usize,
}

impl Network {
    pub(crate) const PARAMETERS: usize = SIZE;

    /// Trains by Levenberg-Marquardt on a seeded sample of the positions that have weight.
    pub(crate) fn train(domain: &Domain, weights: &[f64]) -> Self {
        let rows = itertools::izip!(domain.positions(), domain.pipples(), weights);
        let mut examples: Vec<Example> = rows
            .filter(|(.., weight)| **weight > 0.0)
            .map(|(position, exact, &w)| {
                (inputs(position), (exact - PIPPLES_CENTRE) / PIPPLES_SCALE, w)
            })
            .collect();
        let mut rng = fastrand::Rng::with_seed(SEED);
        examples.sort_by_cached_key(|_| rng.u64(..));
        let sample = &examples[..examples.len().min(SAMPLE)];
        let trained: Vec<Trial> =
            (0..STARTS).into_par_iter().map(|s| descend(sample, SEED + s)).collect();
        let best = trained.into_iter().min_by(|a, b| a.loss.total_cmp(&b.loss));
        Self { parameters: best.expect("there is a start").parameters, trained_on: sample.len() }
    }

    /// The estimate for each position of a domain, in its unit.
    pub(crate) fn predict(&self, domain: &Domain) -> Vec<f64> {
        let estimate = |position| forward(&self.parameters, &inputs(position)).0;
        let pipples =
            domain.positions().iter().map(|p| PIPPLES_CENTRE + PIPPLES_SCALE * estimate(p));
        pipples.map(|pipples| Unit::Pipples.to(domain.unit(), pipples)).collect()
    }
}

/// The output, and what each neuron gave.
fn forward(parameters: &Parameters, inputs: &[f64; HOME]) -> (f64, [f64; NEURONS]) {
    let neurons = parameters.as_chunks::<PER_NEURON>().0;
    let hidden: [f64; NEURONS] = std::array::from_fn(|n| {
        let sum = neurons[n][HOME] + inputs.iter().zip(neurons[n]).map(|(x, w)| x * w).sum::<f64>();
        1.0 - 2.0 / (libm::exp(2.0 * sum) + 1.0)
    });
    let output = hidden.iter().zip(neurons).map(|(h, neuron)| h * neuron[HOME + 1]).sum::<f64>();
    (output + parameters[SIZE - 1], hidden)
}

/// A network with its answers to the examples.
struct Trial {
    parameters: Parameters,
    answers: Vec<(f64, [f64; NEURONS])>,
    loss: f64,
}

impl Trial {
    fn new(parameters: Parameters, examples: &[Example]) -> Self {
        let answers: Vec<_> =
            examples.iter().map(|example| forward(&parameters, &example.0)).collect();
        let squares = examples
            .iter()
            .zip(&answers)
            .map(|((_, target, w), answer)| w * (target - answer.0).powi(2));
        Self { parameters, loss: squares.sum(), answers }
    }

    /// How the output on one example changes with each parameter.
    #[inline]
    fn slopes(&self, inputs: &[f64; HOME], hidden: &[f64; NEURONS]) -> Parameters {
        let mut slopes = [1.0; SIZE];
        for (n, neuron) in slopes.as_chunks_mut::<PER_NEURON>().0.iter_mut().enumerate() {
            let through =
                self.parameters[n * PER_NEURON + HOME + 1] * (1.0 - hidden[n] * hidden[n]);
            neuron.iter_mut().zip(inputs).for_each(|(slope, x)| *slope = x * through);
            (neuron[HOME], neuron[HOME + 1]) = (through, hidden[n]);
        }
        slopes
    }
}

/// `JᵀWJ`, of which only the upper triangle is meaningful, and `JᵀW` times the residuals.
#[multiversion(targets("x86_64+avx2"))]
fn normal_equations(trial: &Trial, examples: &[Example]) -> ([Parameters; SIZE], Parameters) {
    // Several examples at once save trips to memory.
    const AT_ONCE: usize = 4;
    let (mut products, mut gradient) = ([[0.0; SIZE]; SIZE], [0.0; SIZE]);
    for (examples, answers) in examples.chunks(AT_ONCE).zip(trial.answers.chunks(AT_ONCE)) {
        let (mut slopes, mut weights) = ([[0.0; SIZE]; AT_ONCE], [0.0; AT_ONCE]);
        for (k, ((inputs, target, weight), (output, hidden))) in
            examples.iter().zip(answers).enumerate()
        {
            (slopes[k], weights[k]) = (trial.slopes(inputs, hidden), *weight);
            gradient
                .iter_mut()
                .zip(&slopes[k])
                .for_each(|(sum, slope)| *sum += weight * (target - output) * slope);
        }
        for (i, row) in products.iter_mut().enumerate() {
            let weighted: [f64; AT_ONCE] = std::array::from_fn(|k| weights[k] * slopes[k][i]);
            for j in i / 8 * 8..SIZE {
                row[j] += (0..AT_ONCE).map(|k| weighted[k] * slopes[k][j]).sum::<f64>();
            }
        }
    }
    (products, gradient)
}

fn descend(examples: &[Example], seed: u64) -> Trial {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut current = Trial::new(std::array::from_fn(|_| rng.f64() - 0.5), examples);
    let total: f64 = examples.iter().map(|example| example.2).sum();
    let mut damping = 0.01;
    for _ in 0..STEPS {
        let (products, gradient) = normal_equations(&current, examples);
        while damping < 1e6 {
            // The solver reads only the lower triangle.
            let damped =
                |(i, j): (usize, usize)| products[j][i] + f64::from(i == j) * damping * total;
            let downhill = Array2::from_shape_fn((SIZE, 1), |(i, _)| gradient[i]);
            if let Ok(step) = Array2::from_shape_fn((SIZE, SIZE), damped).solvec_into(downhill) {
                let tried = Trial::new(
                    std::array::from_fn(|i| current.parameters[i] + step[[i, 0]]),
                    examples,
                );
                if tried.loss < current.loss {
                    (current, damping) = (tried, damping / 4.0);
                    break;
                }
            }
            damping *= 3.0;
        }
    }
    current
}
