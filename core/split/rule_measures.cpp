#include "core/split/rule_measures.h"

#include "core/split/measures.h"
#include "core/split/x_log_x.h"

#include <array>

namespace coppice {

std::string_view nameOf(RuleMeasure measure)
{
    constexpr std::array<std::string_view, 8> names{
        "accuracy",         "gain",       "gain",           "entropy",
        "Laplace estimate", "m-estimate", "chance of luck", "information gain"};
    return names.at(static_cast<std::size_t>(measure));
}

RuleScorer::RuleScorer(const TestRules &rules, const NodeRows &node, const Predictor &start,
                       double startWeight)
    : m_rules(rules),
      m_node(node),
      m_start(start),
      m_atStart{0, startWeight},
      m_smoothing(rules.measure == RuleMeasure::SmoothedGain ? 1 : 0)
{
    if (!rules.target)
        return;
    const auto &classes = node.classOfSlot();
    m_targetSlot = rules.targetsOthers
                       ? 1
                       : std::min<std::size_t>(std::ranges::find(classes, *rules.target) - classes.begin(),
                                               classes.size() - 1);
    const double own = std::get<ClassCounts>(start).weights()[*rules.target];
    m_atStart.positive = rules.targetsOthers ? startWeight - own : own;
    const double accuracy = (node.totals()[*m_targetSlot] + m_smoothing) / (node.weight() + m_smoothing);
    m_inverseAccuracy = (1 + 1e-12) / accuracy;
    m_lgAccuracy = lg(accuracy);
}

bool RuleScorer::needsTwoSlots(const TestRules &rules)
{
    return rules.target && rules.measure != RuleMeasure::Entropy && rules.leastLikelihoodRatio <= 0;
}

double RuleScorer::scoreToBeat() const
{
    constexpr double leastGain = 1e-6;
    switch (m_rules.measure) {

    case RuleMeasure::Gain:
        return leastGain;
    case RuleMeasure::Accuracy:
    case RuleMeasure::SmoothedGain:
        return 0;
    default:
        return meritOf(m_node.totals(), m_node.weight(), -HUGE_VAL).score +
               (m_rules.measure == RuleMeasure::Partition ? leastGain : 1e-12);
    }
}

Merit RuleScorer::meritOf(std::span<const double> amounts, double total, double bar) const
{
    if (m_rules.measure == RuleMeasure::Partition)
        return partitionMerit(amounts, total, bar);
    const std::size_t slot = positiveSlot(amounts);
    const double p = amounts[slot];
    if (p <= 1e-12 * total)
        return m_rules.measure == RuleMeasure::Accuracy ? Merit{0} : Merit();
    const auto classCount = [this] { return static_cast<double>(m_node.data().schema().classCount()); };
    Merit merit{0, total};
    switch (m_rules.measure) {
    case RuleMeasure::Entropy:
        // A rule for one class must first make it the commonest.
        merit.score = p >= std::ranges::max(amounts) ? -entropy(amounts) : p / total - 1 - lg(classCount());
        break;
    case RuleMeasure::Laplace:
        merit.score = (p + 1) / (total + classCount());
        break;
    case RuleMeasure::MEstimate:
        merit.score = (p + m_rules.m * m_rules.priors[m_node.classOfSlot()[slot]]) / (total + m_rules.m);
        break;
    case RuleMeasure::Significance:
        if (p < total * m_atStart.accuracy() && bar > 0)
            return {};
        merit.score = -logChanceOfLuck({p, total}, m_atStart, m_rules.drawing, -bar);
        break;
    default:
        merit = {p / total, p};
    }
    const bool isTested = m_rules.leastLikelihoodRatio > 0 && merit.score >= bar;
    return isTested && likelihoodRatio(amounts, total) < m_rules.leastLikelihoodRatio ? Merit() : merit;
}

double RuleScorer::likelihoodRatio(std::span<const double> amounts, double total) const
{
    double sum = 0;
    for (std::size_t slot = 0; slot < amounts.size(); ++slot)
        if (amounts[slot] > 0)
            sum += amounts[slot] *
                   std::log(amounts[slot] / (total * m_rules.priors[m_node.classOfSlot()[slot]]));
    return 2 * sum;
}

Merit RuleScorer::partitionMerit(std::span<const double> amounts, double total, double bar) const
{
    const double all = m_atStart.total;
    const double rest = all - total;
    if (rest <= 1e-12 * all)
        return {0};
    if (const auto *start = std::get_if<Constant>(&m_start)) {
        const Constant &own = m_node.spread();
        const double sum = amounts[ContingencyTable::sumSlot] * (own.deviation / start->deviation) +
                           total * (own.value / start->deviation - start->value / start->deviation);
        return {sum * sum / (total * rest)};
    }
    const XLogX xLogX;
    const std::vector<double> &start = std::get<ClassCounts>(m_start).weights();
    double saved = xLogX(all) - (xLogX(total) + xLogX(rest));
    for (std::size_t slot = 0; slot < amounts.size(); ++slot) {
        const double ofClass = start[m_node.classOfSlot()[slot]];
        saved += (xLogX(amounts[slot]) + xLogX(ofClass - amounts[slot])) - xLogX(ofClass);
    }
    const double bits = saved / (all * std::numbers::ln2);
    return {bits, bits < bar ? 0 : -entropy(amounts)};
}

} // namespace coppice
