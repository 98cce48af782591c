// Apriori (Agrawal and Srikant 1994), with Weka's options and results: the support comes down step by step
// until there are enough rules. A missing value is no item, and nor is a 0 in a column of 0 and 1.

#include "core/learners/association/association_rules.h"
#include "core/learners/registry.h"
#include "core/learners/shared_options.h"
#include "core/support/text.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

namespace coppice {
namespace {

const Option rulesWanted{.flag = "N",
                         .name = "rules",
                         .label = "Rules wanted",
                         .help =
                             "The support is lowered until there are this many rules, and the best are kept.",
                         .defaultValue = 10,
                         .minimum = 1,
                         .maximum = 1'000'000};
const Option rankingMetric{.flag = "T",
                           .name = "metric",
                           .label = "Rank by",
                           .help = "What makes a rule good. Weka's numbers 0 to 3 name them too.",
                           .defaultValue = Choice{"confidence"},
                           .choices = {"confidence", "lift", "leverage", "conviction"},
                           .aliases = {{"0", Choice{"confidence"}},
                                       {"1", Choice{"lift"}},
                                       {"2", Choice{"leverage"}},
                                       {"3", Choice{"conviction"}}}};
const Option leastMetric{.flag = "C",
                         .name = "min-metric",
                         .label = "At least",
                         .help = "The least that a rule must score. The usual is 0.9 for confidence, 0.1 for "
                                 "leverage, and 1.1 for lift and conviction.",
                         .defaultValue = -1.0,
                         .unset = "the usual"};
const Option leastSupport{.flag = "M",
                          .name = "min-support",
                          .label = "Least support",
                          .help = "The support is lowered no further than this share of the rows.",
                          .defaultValue = 0.1,
                          .maximum = 1};
const Option classRules{
    .flag = "A",
    .name = "class-rules",
    .label = "Only rules for the class",
    .help = "Class association rules: each concludes one value of the class. They are ranked by confidence."};
const Option zeroIsAbsent{
    .flag = "Z",
    .name = "zero-is-absent",
    .label = "First label means absent",
    .help = "Each column's first label is no item, as in baskets that are stored with 0 and 1, or sparsely."};
const Option mostSupport{.flag = "U",
                         .name = "max-support",
                         .label = "Most support",
                         .help = "Leaves out rules that hold for more than this share of the rows.",
                         .defaultValue = 1.0,
                         .maximum = 1,
                         .advanced = true};
const Option supportStep{.flag = "D",
                         .name = "support-step",
                         .label = "Support step",
                         .help = "How far the support comes down in each cycle.",
                         .defaultValue = 0.05,
                         .minimum = 0.0001,
                         .maximum = 1,
                         .advanced = true};
const Option significanceLevel{.flag = "S",
                               .name = "significance",
                               .label = "Significance level",
                               .help = "A rule must pass the χ² test at this level, such as 0.05.",
                               .defaultValue = -1.0,
                               .maximum = 1,
                               .unset = "no test",
                               .advanced = true};
const Option consequentColumn{.flag = "c",
                              .name = "class-column",
                              .label = "Class column",
                              .help = "The column, counted from 1, that class association rules conclude.",
                              .defaultValue = -1,
                              .minimum = 1,
                              .aliases = {{"first", 1}, {"last", -1}},
                              .unset = "the class",
                              .advanced = true};

std::optional<ColumnIndex> concludedColumn(const Schema &schema, const Settings &settings)
{
    if (!settings.isOn(classRules))
        return std::nullopt;
    if (settings.choice(rankingMetric) != "confidence")
        throw UsageError("Apriori: class association rules (-A) can only be ranked by confidence.");
    const std::int64_t number = settings.whole(consequentColumn);
    const ColumnIndex column = number < 0 ? schema.classColumn : static_cast<ColumnIndex>(number - 1);
    if (column != schema.classColumn && std::ranges::count(schema.predictors(), column) == 0)
        throw Error(fmt::format("Apriori: there is no column {} to learn from.", number));
    return column;
}

RuleDemands demandsOf(const Settings &settings, double total)
{
    constexpr std::array usualMinimum{0.9, 1.1, 0.1, 1.1};
    const double level = settings.number(significanceLevel);
    return {.metric = choiceAs<RuleMetric>(settings, rankingMetric),
            .leastMetric = settings.number(leastMetric) < 0
                               ? usualMinimum.at(choiceAs<std::size_t>(settings, rankingMetric))
                               : settings.number(leastMetric),
            .mostWeight = settings.number(mostSupport) < 1
                              ? std::floor(settings.number(mostSupport) * total + 0.5)
                              : HUGE_VAL,
            .leastChiSquared =
                level < 0 ? 0 : quantile(complement(boost::math::chi_squared(1), std::max(level, 1e-300))),
            .count = countOf(settings, rulesWanted),
            .total = total,
            .predictsClass = settings.isOn(classRules)};
}

Body learnApriori(const Training &training)
{
    const auto &[data, rows, settings, task, observer] = training;
    data.prepareRanks(task.silent());
    Associations found{.total = totalWeight(rows)};
    const RuleDemands demands = demandsOf(settings, found.total);
    const auto weightFor = [&](double support) {
        return std::max(demands.predictsClass ? std::ceil(support * found.total)
                                              : std::floor(support * found.total + 0.5),
                        1.0);
    };
    const double floor = std::max(settings.number(leastSupport), 1 / std::max(found.total, 1.0));
    const ItemSetMiner miner(
        data, rows, {settings.isOn(zeroIsAbsent), concludedColumn(data.schema(), settings), weightFor(floor)},
        task);
    found.items = miner.items();

    std::vector<Step> steps;
    for (found.support = 1;
         found.cycles == 0 || (found.rules.size() < demands.count && found.support > floor + 1e-9);
         ++found.cycles) {
        task.report(floor < 1 ? (1 - found.support) / (1 - floor) : 0);
        found.support = std::max(found.support - settings.number(supportStep), floor);
        if (std::exchange(found.leastWeight, weightFor(found.support)) == weightFor(found.support))
            continue;
        steps.clear();
        found.levels = miner.mine(found.leastWeight, observer ? &steps : nullptr);
        found.rules = bestRules(miner, found.levels, demands, task);
    }
    if (!observer)
        return found;

    observer(ScopeOpened{Phase::Counting, {rows.begin(), rows.end()}});
    observer(Remarked{fmt::format(
        "The support came down in {} to {:.3g}. A set of items is frequent if {:g} of the {:g} rows have it.",
        counted(found.cycles, "cycle"), found.support, found.leastWeight, found.total)});
    for (Step &step : steps)
        observer(std::move(step));
    AssociationsFound last{found,
                           fmt::format("Each frequent set is divided into a premise and a consequent in "
                                       "every way, and the best rules with a {} of at least {:g} are kept.",
                                       settings.choice(rankingMetric), demands.leastMetric)};
    last.found.levels.clear();
    observer(std::move(last));
    observer(ScopeClosed());
    return found;
}

} // namespace

const Learner &apriori()
{
    static const Learner learner{
        .declaration = {.name = "Apriori",
                        .summary =
                            "Association rules: which values tend to occur together. It predicts nothing.",
                        .options = {rulesWanted, rankingMetric, leastMetric, leastSupport, classRules,
                                    zeroIsAbsent, mostSupport, supportStep, significanceLevel,
                                    consequentColumn},
                        .idleFlags = {{"I"}, {"R"}, {"V"}}},
        .abilities = {.numericAttributes = false, .ticks = true, .predicts = false},
        .learn = learnApriori};
    return learner;
}

} // namespace coppice
