#include "core/classroom/term_narration.h"

#include "core/model/coverage.h"
#include "core/model/wording.h"
#include "core/split/test_search.h"
#include "core/support/parallel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

std::string scoreText(double score, RuleMeasure measure)
{
    if (measure == RuleMeasure::Significance)
        return fmt::format("{:.4g}", std::exp(-score));
    return figureText(measure == RuleMeasure::Entropy ? -score : score);
}

std::string formulaOf(const RankedTest &test, Coverage before, const TestRules &rules, const Schema &schema)
{
    const std::string p = weightText(test.coverage.positive);
    const std::string t = weightText(test.coverage.total);
    switch (rules.measure) {
    case RuleMeasure::Accuracy:
        return p + "/" + t;
    case RuleMeasure::Gain:
        return fmt::format("{0} × (log₂ {0}/{1} − log₂ {2})", p, t, coverageText(before));
    case RuleMeasure::SmoothedGain:
        return fmt::format("{0} × (log₂ ({0} + 1)/({1} + 1) − log₂ ({2} + 1)/({3} + 1))", p, t,
                           weightText(before.positive), weightText(before.total));
    case RuleMeasure::Laplace:
        return fmt::format("({} + 1)/({} + {})", p, t, schema.classCount());
    case RuleMeasure::MEstimate:
        return fmt::format("({0} + {2:g} × {3})/({1} + {2:g})", p, t, rules.m,
                           figureText(rules.priors[test.label]));
    default:
        return fmt::format("that of its {} rows", t);
    }
}

/// Every label's test and each number's best two, in the columns' order; of very many, the best.
std::vector<RankedTest> listCandidates(const TestSearch &search, std::span<const Term> terms,
                                       const Schema &schema, const Task &task)
{
    constexpr std::size_t mostListed = 24;
    const std::vector<ColumnIndex> columns = search.openColumns(terms);
    std::vector<std::vector<RankedTest>> byColumn(columns.size());
    forEachInParallel(columns.size(), task, [&](std::size_t i) {
        byColumn[i] = search.bestOn(columns[i], schema[columns[i]].hasLabels() ? mostListed : 2);
    });
    std::vector<RankedTest> tests;
    for (const std::vector<RankedTest> &ofColumn : byColumn)
        tests.insert(tests.end(), ofColumn.begin(), ofColumn.end());
    std::ranges::stable_sort(tests, std::greater(), &RankedTest::merit);
    tests.resize(std::min(tests.size(), mostListed));
    return tests;
}

} // namespace

std::string coverageText(Coverage coverage)
{
    return weightText(coverage.positive) + "/" + weightText(coverage.total);
}

void narrateTerm(Narration &told, const TermAdded &step, const RuleStarted &start,
                 std::span<const Term> terms, const Dataset &data, const Task &task)
{
    constexpr std::size_t mostChoices = 4;
    const Schema &schema = data.schema();
    const Selection rows = start.rows.unpacked();
    TestSearch search(data, start.rules, coveredRows(data, rows, start.terms));
    search.moveTo(coveredRows(data, rows, terms));
    const auto textOf = [&](const RankedTest &test) {
        return conditionText(search.termOf(test).condition, schema, Symbols::Typeset);
    };
    const auto shownOf = [&](Coverage coverage) {
        return schema.hasNominalClass() ? coverageText(coverage) : weightText(coverage.total);
    };
    std::vector<RankedTest> tests = listCandidates(search, terms, schema, task);

    const std::string added = conditionText(step.term.condition, schema, Symbols::Typeset);
    const std::string_view measure = nameOf(start.rules.measure);
    const std::string soFar = fmt::format("So far the rule covers {}.", shownOf(search.coverage()));
    told.title = "Add " + added;
    told.text = fmt::format("{} With {} it covers {}. {}", soFar, added, shownOf(step.coverage), step.why);
    if (!tests.empty() && search.termOf(tests.front()) == step.term) {
        const RankedTest &best = tests.front();
        told.text =
            fmt::format("{} The best {}, {}, comes with {}, which covers {}.", soFar, measure,
                        scoreText(best.merit.score, start.rules.measure), added, shownOf(step.coverage));
        if (tests.size() > 1 && tests[1].merit.score == best.merit.score)
            told.text += fmt::format(
                " It ties with {} at {}, and wins by {}.", textOf(tests[1]), shownOf(tests[1].coverage),
                best.coverage.total > tests[1].coverage.total && best.merit.tie > tests[1].merit.tie
                    ? "covering more"
                    : "coming first");
        told.working = {{std::string(measure), formulaOf(best, search.coverage(), start.rules, schema) +
                                                   " = " + scoreText(best.merit.score, start.rules.measure)}};
        told.question = {"Which condition next?",
                         fmt::format("{} Which condition has the best {}?", soFar, measure)};
        for (const RankedTest &test : std::span(tests).first(std::min(tests.size(), mostChoices)))
            told.question->choices.push_back(textOf(test));
        std::ranges::sort(told.question->choices);
        told.question->answer = static_cast<std::size_t>(std::ranges::find(told.question->choices, added) -
                                                         told.question->choices.begin());
    }

    std::ranges::stable_sort(tests, {},
                             [](const RankedTest &test) { return std::pair(test.column, test.below); });
    told.table.lines = {{"condition", schema.hasNominalClass() ? "p/t" : "rows", std::string(measure)}};
    for (const RankedTest &test : tests) {
        if (search.termOf(test) == step.term)
            told.table.marked = told.table.lines.size();
        told.table.lines.push_back(
            {textOf(test), shownOf(test.coverage), scoreText(test.merit.score, start.rules.measure)});
    }
}

} // namespace coppice
