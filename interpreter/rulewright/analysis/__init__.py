"""Answers a designer's questions: is it fair, does skill matter, and what did that change do?"""

from rulewright.analysis.comparison import Comparison
from rulewright.analysis.questions import analyse, compare, sweep, tournament, tune
from rulewright.analysis.records import Appraisal, Bounds, Chart, Measure, Results, Rung
from rulewright.analysis.report import Report
from rulewright.analysis.solution import Solution, solve
from rulewright.analysis.statistics import Estimate
from rulewright.analysis.tournaments import Tournament
from rulewright.analysis.training import Training, forget_training, train
from rulewright.analysis.tuning import Tuning

__all__ = [
    "Appraisal",
    "Bounds",
    "Chart",
    "Comparison",
    "Estimate",
    "Measure",
    "Report",
    "Results",
    "Rung",
    "Solution",
    "Tournament",
    "Training",
    "Tuning",
    "analyse",
    "compare",
    "forget_training",
    "solve",
    "sweep",
    "tournament",
    "train",
    "tune",
]
