// CLIP4 (Cios and Kurgan 2004), without its genetic step. A class's rows are parted into groups that each
// differ from every other row somewhere, and set covering turns the best group into a rule of ≠ tests. A
// missing value differs from nothing, and passes. Numbers are first cut into ranges.

#include "core/learners/registry.h"
#include "core/learners/rules/binned_columns.h"
#include "core/learners/rules/covering_loop.h"
#include "core/learners/rules/set_cover.h"
#include "core/learners/shared_options.h"
#include "core/model/coverage.h"
#include "core/support/text.h"

#include <algorithm>
#include <numeric>
#include <optional>

namespace coppice {
namespace {

const Option clipNoise{.flag = "N",
                       .name = "noise",
                       .label = "Noise threshold",
                       .help =
                           "Drops a group that holds less than this share of the class's rows that are left.",
                       .defaultValue = 0.0,
                       .maximum = 1};
const Option clipGroups{
    .flag = "P",
    .name = "groups",
    .label = "Groups to keep",
    .help = "The pruning threshold: only this many of the largest groups go on to the next level.",
    .defaultValue = 4,
    .minimum = 1,
    .maximum = 10'000};
const Option clipStop{.flag = "S",
                      .name = "stop",
                      .label = "Stop threshold",
                      .help =
                          "A class gets no more rules once less than this share of its rows is uncovered.",
                      .defaultValue = 0.0,
                      .maximum = 1};
const Option clipBestRule{.flag = "B",
                          .name = "best-rule",
                          .label = "Best-rule threshold",
                          .help = "Besides the best rule of a round, takes every one that covers more than "
                                  "this share of the rows left.",
                          .defaultValue = 1.0,
                          .maximum = 1,
                          .advanced = true};
const Option clipConflict = conflictOption(Conflict::Widest);
const Option clipUnmatched = unmatchedOption();

/// Some of the positive rows, by their positions.
struct Group {
    std::vector<std::uint32_t> members;
    double weight = 0;
    /// For each column's bins, one after another: whether every member differs from such a value.
    std::vector<std::uint8_t> isExcluded;
};

/// Proposes one class's rules, one after another.
class ClipRounds {
public:
    ClipRounds(const RuleDraft &draft, std::span<const BinnedColumn> columns, LabelIndex label,
               const Settings &settings, const Task &task)
        : m_draft(draft),
          m_columns(columns),
          m_label(label),
          m_settings(settings),
          m_task(task),
          m_firstBin{0}
    {
        for (const BinnedColumn &column : columns)
            m_firstBin.push_back(m_firstBin.back() + column.missingBin() + 1);
        Selection negatives;
        for (const WeightedRow &row : draft.rows()) {
            if (draft.data().classColumn()[row.row] == label)
                m_stopWeight += settings.number(clipStop) * row.weight;
            else
                negatives.push_back(row);
        }
        m_negativeCount = static_cast<RowIndex>(negatives.size());
        m_negatives = binsOf(negatives);
    }

    std::optional<Proposal> next(const Selection &positives)
    {
        if (totalWeight(positives) < m_stopWeight || m_columns.empty())
            return std::nullopt;
        std::erase_if(m_waiting, [&](const Proposal &waiting) {
            return coveredRows(m_draft.data(), positives, waiting.rule.terms).empty();
        });
        if (m_waiting.empty())
            playRound(positives);
        if (m_waiting.empty())
            return std::nullopt;
        Proposal proposal = std::move(m_waiting.front());
        m_waiting.erase(m_waiting.begin());
        return proposal;
    }

private:
    /// Row by row, each bin as its place among the bins of all the columns.
    std::vector<std::uint32_t> binsOf(RowSpan rows) const
    {
        std::vector<std::uint32_t> bins;
        bins.reserve(rows.size() * m_columns.size());
        for (const WeightedRow &row : rows)
            for (std::size_t column = 0; column < m_columns.size(); ++column)
                bins.push_back(m_firstBin[column] + m_columns[column].binOfRow[row.row]);
        return bins;
    }
    std::span<const std::uint32_t> rowOf(std::span<const std::uint32_t> bins, std::size_t position) const
    {
        return bins.subspan(position * m_columns.size(), m_columns.size());
    }
    std::uint32_t missingBinOf(std::size_t column) const { return m_firstBin[column + 1] - 1; }

    Group groupOf(std::vector<std::uint32_t> members) const
    {
        Group group{std::move(members)};
        for (const std::uint32_t member : group.members)
            group.weight += m_positiveRows[member].weight;
        return group;
    }

    void findExclusions(Group &group) const
    {
        group.isExcluded.assign(m_firstBin.back(), 1);
        for (const std::uint32_t member : group.members)
            for (const std::uint32_t bin : rowOf(m_positives, member))
                group.isExcluded[bin] = 0;
        for (std::size_t column = 0; column < m_columns.size(); ++column)
            group.isExcluded[missingBinOf(column)] = 0;
    }

    /// The parts of a group that each differ from this negative row on one column. A group that cannot be
    /// told from it stays whole, so that one contradiction does not cost a class its rules.
    void part(const Group &group, std::span<const std::uint32_t> negative, std::vector<Group> &parts) const
    {
        std::vector<RowSet> differing(m_columns.size(),
                                      RowSet(static_cast<RowIndex>(group.members.size()), {}));
        for (RowIndex place = 0; place < group.members.size(); ++place) {
            const std::span<const std::uint32_t> own = rowOf(m_positives, group.members[place]);
            for (std::size_t column = 0; column < own.size(); ++column)
                differing[column].insertIf(place, own[column] != negative[column] &&
                                                      std::max(own[column], negative[column]) !=
                                                          missingBinOf(column));
        }
        const std::vector<std::size_t> picked = coverRows(differing);
        if (picked.empty())
            parts.push_back(group);
        for (const std::size_t column : picked) {
            std::vector<std::uint32_t> members;
            differing[column].forEach([&](RowIndex place) { members.push_back(group.members[place]); });
            parts.push_back(groupOf(std::move(members)));
        }
    }

    std::vector<Group> survivors(std::vector<Group> groups, double leastWeight) const
    {
        std::ranges::stable_sort(groups, std::greater(), &Group::weight);
        std::vector<Group> kept;
        for (Group &group : groups) {
            const auto contains = [&](const Group &larger) {
                return std::ranges::includes(larger.members, group.members);
            };
            if (kept.size() == countOf(m_settings, clipGroups) || group.weight < leastWeight ||
                std::ranges::any_of(kept, contains))
                continue;
            if (group.isExcluded.empty())
                findExclusions(group);
            kept.push_back(std::move(group));
        }
        return kept;
    }

    std::vector<Group> partition() const
    {
        std::vector<std::uint32_t> all(m_positiveRows.size());
        std::iota(all.begin(), all.end(), 0);
        std::vector<Group> groups = survivors({groupOf(std::move(all))}, 0);
        const double leastWeight = m_settings.number(clipNoise) * groups.front().weight;
        for (RowIndex position = 0; position < m_negativeCount && !groups.empty(); ++position) {
            const std::span<const std::uint32_t> negative = rowOf(m_negatives, position);
            const auto isApart = [&](const Group &group) {
                return std::accumulate(negative.begin(), negative.end(), 0, [&](int any, std::uint32_t bin) {
                           return any | group.isExcluded[bin];
                       }) != 0;
            };
            if (std::ranges::all_of(groups, isApart))
                continue;
            m_task.checkpoint();
            std::vector<Group> next;
            for (Group &group : groups) {
                if (isApart(group))
                    next.push_back(std::move(group));
                else
                    part(group, negative, next);
            }
            groups = survivors(std::move(next), leastWeight);
        }
        return groups;
    }

    Terms termsFor(const Group &group) const
    {
        std::vector<RowSet> marked(m_columns.size(), RowSet(m_negativeCount, {}));
        for (RowIndex position = 0; position < m_negativeCount; ++position)
            for (std::size_t column = 0; const std::uint32_t bin : rowOf(m_negatives, position))
                marked[column++].insertIf(position, group.isExcluded[bin] != 0);
        std::vector<std::size_t> picked = coverRows(marked);
        std::ranges::sort(picked);
        Terms terms;
        for (const std::size_t column : picked) {
            std::vector<bool> isExcluded(m_columns[column].bins.size());
            marked[column].forEach([&](RowIndex position) {
                isExcluded[rowOf(m_negatives, position)[column] - m_firstBin[column]] = true;
            });
            std::ranges::move(m_columns[column].termsExcluding(isExcluded), std::back_inserter(terms));
        }
        return terms;
    }

    void playRound(const Selection &positives)
    {
        m_positiveRows = positives;
        m_positives = binsOf(positives);
        const std::vector<Group> groups = partition();
        std::vector<RowSet> members(groups.size(), RowSet(static_cast<RowIndex>(positives.size()), {}));
        for (std::size_t group = 0; group < groups.size(); ++group)
            for (const std::uint32_t member : groups[group].members)
                members[group].insert(member);
        const double left = totalWeight(positives);
        for (const std::size_t group : coverRows(members)) {
            Proposal proposal{ruleFor(termsFor(groups[group]), m_label)};
            proposal.worth = totalWeight(coveredRows(m_draft.data(), positives, proposal.rule.terms));
            proposal.why = m_draft.say("The rows of {} that were left fell into {}. This rule keeps one of "
                                       "them from the other classes, and covers {:g} of the {:g} rows.",
                                       m_draft.className(m_label), counted(groups.size(), "group"),
                                       proposal.worth, left);
            if (!proposal.rule.terms.empty())
                m_waiting.push_back(std::move(proposal));
        }
        std::ranges::stable_sort(m_waiting, {}, [](const Proposal &proposal) {
            return std::pair(-proposal.worth, proposal.rule.terms.size());
        });
        while (m_waiting.size() > 1 && m_waiting.back().worth <= m_settings.number(clipBestRule) * left)
            m_waiting.pop_back();
    }

    const RuleDraft &m_draft;
    std::span<const BinnedColumn> m_columns;
    LabelIndex m_label;
    const Settings &m_settings;
    const Task &m_task;
    std::vector<std::uint32_t> m_firstBin;
    double m_stopWeight = 0;
    RowIndex m_negativeCount = 0;
    std::vector<std::uint32_t> m_negatives;
    Selection m_positiveRows;
    std::vector<std::uint32_t> m_positives;
    std::vector<Proposal> m_waiting;
};

Body learnClip4(const Training &training)
{
    const Dataset &data = training.data;
    RuleDraft draft(training);
    const std::vector<BinnedColumn> columns =
        binColumns(data, draft.rows(), data.schema().predictors(), training.task.part(0, 0.05));
    coverEachClass(draft, classesIn(data, draft.rows()), training.task.part(0.05, 1),
                   [&](LabelIndex label, const Task &task, const auto &accept) {
                       ClipRounds rounds(draft, columns, label, training.settings, task);
                       cover(
                           data, rowsOfClass(data, draft.rows(), label), task,
                           [&](const Selection &rows) { return rounds.next(rows); }, accept);
                   });
    return draft.closeAndCount({choiceAs<Conflict>(training.settings, clipConflict),
                                choiceAs<Unmatched>(training.settings, clipUnmatched)},
                               commonestClassOf(data, draft.rows()));
}

} // namespace

const Learner &clip4()
{
    static const Learner learner{
        .declaration = {.name = "CLIP4",
                        .summary =
                            "Finds unordered rules that say which values to rule out, by set covering.",
                        .options = {clipNoise, clipGroups, clipStop, clipConflict, clipUnmatched,
                                    clipBestRule}},
        .learn = learnClip4,
        .pseudocode = {
            {Cue::Cover, "for each class, while any of its rows is left:"},
            {Cue::AddRule,
             "part them into groups unlike every other row; the best group's exclusions are a rule"}}};
    return learner;
}

} // namespace coppice
