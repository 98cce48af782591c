// DataSqueezer (Kurgan, Cios and Dick 2006): neighbouring rows are squeezed into patterns, and rules are
// grown on the patterns, one class against the rest. Numbers are first cut into ranges.

#include "core/learners/registry.h"
#include "core/learners/rules/binned_columns.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/shared_options.h"
#include "core/model/wording.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

namespace coppice {
namespace {

const Option squeezerPruning{.flag = "P",
                             .name = "pruning",
                             .label = "Pruning threshold",
                             .help = "A class gets no more rules once the next one's first condition covers "
                                     "less than this share of its rows.",
                             .defaultValue = 0.0,
                             .maximum = 1};
const Option squeezerGeneralising{
    .flag = "G",
    .name = "generalisation",
    .label = "May cover of others",
    .help = "The generalisation threshold: a rule may describe this share of the other classes' rows.",
    .defaultValue = 0.0,
    .maximum = 1};
const Option keptShare{.flag = "K",
                       .name = "keep",
                       .label = "Patterns must keep",
                       .help =
                           "Rows merge only while the pattern keeps two attributes and this share of them "
                           "all. The published method has 0, which squeezes a wide table to almost nothing.",
                       .defaultValue = 0.0,
                       .maximum = 1};
const Option squeezerConflict = conflictOption(Conflict::Widest);
const Option squeezerUnmatched = unmatchedOption();

/// Rows that have been merged. Where they differ, a pattern has the missing bin, which equals nothing.
struct Pattern {
    std::vector<std::uint32_t> bins;
    double weight = 0;
};
using Patterns = std::vector<const Pattern *>;

std::vector<Pattern> squeeze(RowSpan rows, std::span<const BinnedColumn> columns, double leastShare)
{
    std::vector<Pattern> patterns;
    std::vector<std::uint32_t> own(columns.size());
    std::vector<std::uint32_t> merged(columns.size());
    for (const WeightedRow &row : rows) {
        std::size_t specified = 0;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            own[i] = columns[i].binOfRow[row.row];
            merged[i] =
                !patterns.empty() && patterns.back().bins[i] == own[i] ? own[i] : columns[i].missingBin();
            specified += merged[i] != columns[i].missingBin() ? 1 : 0;
        }
        if (specified < 2 ||
            static_cast<double>(specified) < leastShare * static_cast<double>(columns.size()))
            patterns.push_back({own});
        else
            patterns.back().bins = merged;
        patterns.back().weight += row.weight;
    }
    return patterns;
}

double weightOf(const Patterns &patterns)
{
    return std::accumulate(patterns.begin(), patterns.end(), 0.0,
                           [](double sum, const Pattern *pattern) { return sum + pattern->weight; });
}

/// Proposes one class's rules, one after another.
class Squeezer {
public:
    Squeezer(const RuleDraft &draft, std::span<const BinnedColumn> columns, LabelIndex label,
             const Settings &settings)
        : m_draft(draft), m_columns(columns), m_label(label)
    {
        std::array<Selection, 2> sides;
        for (const WeightedRow &row : draft.rows())
            sides.at(draft.data().classColumn()[row.row] == label ? 0 : 1).push_back(row);
        for (std::size_t side = 0; side < sides.size(); ++side) {
            m_patterns.at(side) = squeeze(sides.at(side), columns, settings.number(keptShare));
            for (const Pattern &pattern : m_patterns.at(side))
                (side == 0 ? m_positives : m_negatives).push_back(&pattern);
        }
        m_leastFirstWeight = settings.number(squeezerPruning) * weightOf(m_positives);
        m_mostNegativeWeight = settings.number(squeezerGeneralising) * weightOf(m_negatives);
    }

    std::optional<Proposal> next()
    {
        Proposal proposal{ruleFor({}, m_label)};
        Remarked working{m_draft.say("{} of {} and {} of the other classes are left. A test scores the rows "
                                     "of the patterns that have it, times its attribute's number of values.",
                                     counted(m_positives.size(), "pattern"), m_draft.className(m_label),
                                     m_negatives.size()),
                         {{"condition", "score", "other classes' patterns left"}}};
        Patterns positives = m_positives;
        Patterns negatives = m_negatives;
        for (std::vector<bool> isUsed(m_columns.size());
             proposal.rule.terms.empty() || weightOf(negatives) > m_mostNegativeWeight;) {
            const Test test = bestTest(positives, isUsed);
            if (test.score == 0)
                break;
            const auto differs = [&](const Pattern *pattern) {
                return pattern->bins[test.column] != test.bin;
            };
            std::erase_if(positives, differs);
            std::erase_if(negatives, differs);
            if (proposal.rule.terms.empty() && weightOf(positives) < m_leastFirstWeight)
                return std::nullopt;
            isUsed[test.column] = true;
            proposal.rule.terms.push_back(m_columns[test.column].termFor(test.bin));
            if (m_draft.isWatched())
                working.table.push_back({conditionText(proposal.rule.terms.back().condition,
                                                       m_draft.data().schema(), Symbols::Typeset),
                                         weightText(test.score), std::to_string(negatives.size())});
        }
        if (proposal.rule.terms.empty())
            return std::nullopt;
        std::erase_if(m_positives,
                      [&](const Pattern *pattern) { return std::ranges::binary_search(positives, pattern); });
        proposal.steps.emplace_back(std::move(working));
        return proposal;
    }

private:
    struct Test {
        std::size_t column = 0;
        std::uint32_t bin = 0;
        double score = 0;
    };

    Test bestTest(const Patterns &positives, const std::vector<bool> &isUsed) const
    {
        Test best;
        std::vector<double> weights;
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            // A column of one range says nothing.
            const std::uint32_t bins = m_columns[column].missingBin();
            if (isUsed[column] || bins < 2)
                continue;
            weights.assign(bins + 1, 0);
            for (const Pattern *pattern : positives)
                weights[pattern->bins[column]] += pattern->weight;
            const auto heaviest = std::max_element(weights.begin(), weights.end() - 1);
            if (*heaviest * bins > best.score)
                best = {column, static_cast<std::uint32_t>(heaviest - weights.begin()), *heaviest * bins};
        }
        return best;
    }

    const RuleDraft &m_draft;
    std::span<const BinnedColumn> m_columns;
    LabelIndex m_label;
    std::array<std::vector<Pattern>, 2> m_patterns;
    Patterns m_positives;
    Patterns m_negatives;
    double m_leastFirstWeight = 0;
    double m_mostNegativeWeight = 0;
};

Body learnDataSqueezer(const Training &training)
{
    const Dataset &data = training.data;
    RuleDraft draft(training);
    const std::vector<BinnedColumn> columns =
        binColumns(data, draft.rows(), data.schema().predictors(), training.task.part(0, 0.3));
    coverEachClass(draft, classesIn(data, draft.rows()), training.task.part(0.3, 1),
                   [&](LabelIndex label, const Task &task, const auto &accept) {
                       Squeezer squeezer(draft, columns, label, training.settings);
                       cover(
                           data, rowsOfClass(data, draft.rows(), label), task,
                           [&](const Selection &) { return squeezer.next(); }, accept);
                   });
    return draft.closeAndCount({choiceAs<Conflict>(training.settings, squeezerConflict),
                                choiceAs<Unmatched>(training.settings, squeezerUnmatched)},
                               commonestClassOf(data, draft.rows()));
}

} // namespace

const Learner &dataSqueezer()
{
    static const Learner learner{
        .declaration = {.name = "DataSqueezer",
                        .summary = "Squeezes similar rows into patterns, and grows unordered rules on those.",
                        .options = {squeezerPruning, squeezerGeneralising, keptShare, squeezerConflict,
                                    squeezerUnmatched}},
        .learn = learnDataSqueezer,
        .pseudocode = {{Cue::Cover, "for each class, squeeze its rows and the others into patterns"},
                       {Cue::Remark, "add the best test until no other class's pattern is left"}}};
    return learner;
}

} // namespace coppice
