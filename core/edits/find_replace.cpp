#include "core/edits/find_replace.h"

#include "core/edits/label_edits.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <map>

namespace coppice {
namespace {

class Matcher {
public:
    explicit Matcher(const TextSearch &search) : m_search(search), m_wanted(folded(search.text)) {}

    bool matches(const std::string &text) const
    {
        if (m_search.wholeCell)
            return folded(text) == m_wanted || (text.empty() && m_wanted == "?");
        return !m_wanted.empty() && folded(text).find(m_wanted) != std::string::npos;
    }

    std::string replacedIn(const std::string &text, const std::string &replacement) const
    {
        if (m_search.wholeCell)
            return replacement;
        const std::string searched = folded(text);
        std::string result;
        std::size_t done = 0;
        for (std::size_t at = 0; (at = searched.find(m_wanted, done)) != std::string::npos;
             done = at + m_wanted.size())
            result.append(text, done, at - done).append(replacement);
        return result.append(text, done);
    }

private:
    std::string folded(const std::string &text) const
    {
        return m_search.matchesCase ? text : lowerCase(text);
    }

    const TextSearch &m_search;
    std::string m_wanted;
};

/// Each different value is put into words once, however many rows have it.
std::vector<RowIndex> rowsMatching(const Dataset &data, ColumnIndex column, std::span<const RowIndex> rows,
                                   const Matcher &matcher)
{
    const RankedColumn &ranks = data.column(column).ranks();
    std::vector<bool> codeMatches;
    for (const double value : ranks.values())
        codeMatches.push_back(matcher.matches(data.schema()[column].textOf(value)));
    std::vector<RowIndex> found;
    ranks.withCodes([&](const auto *codes) {
        std::ranges::copy_if(rows, std::back_inserter(found),
                             [&](RowIndex row) { return codeMatches[codes[row]]; });
    });
    return found;
}

/// Drops the labels that a replacement emptied, and moves a new label into the place of the one that it
/// replaced.
Dataset withoutEmptiedLabels(const Dataset &before, const Dataset &after, ColumnIndex column,
                             std::span<const RowIndex> changedRows)
{
    const std::size_t oldCount = before.schema()[column].labels.size();
    std::vector<PlannedLabel> plan = presentLabels(after.schema()[column]);
    const std::vector<std::size_t> counts = after.column(column).countLabels(plan.size());
    std::map<LabelIndex, double> successors;
    for (const RowIndex row : changedRows)
        if (const double old = before.cell(row, column);
            !isMissing(old) && counts[static_cast<LabelIndex>(old)] == 0)
            successors[static_cast<LabelIndex>(old)] = after.cell(row, column);
    for (const auto &[emptied, successor] : successors) {
        if (successor >= static_cast<double>(oldCount))
            plan[emptied].text = plan[static_cast<LabelIndex>(successor)].text;
        else
            plan[emptied].sources.clear();
    }
    std::erase_if(plan, [](const PlannedLabel &label) { return label.sources.empty(); });
    return withLabels(after, column, std::move(plan));
}

} // namespace

Found findCells(const Dataset &data, const CellBlock &block, const TextSearch &search, CellPlace from,
                const Task &task)
{
    const Matcher matcher(search);
    std::vector<Found> byColumn(block.columns.size());
    forEachInParallel(byColumn.size(), task, [&](std::size_t i) {
        const ColumnIndex column = block.columns[i];
        const std::vector<RowIndex> rows = rowsMatching(data, column, block.rows, matcher);
        const auto after =
            std::ranges::partition_point(rows, [&](RowIndex row) { return CellPlace{row, column} <= from; });
        if (!rows.empty())
            byColumn[i] = {rows.size(), CellPlace{after == rows.end() ? rows.front() : *after, column}};
    });
    Found found;
    const auto distance = [from](CellPlace place) { return std::pair(place <= from, place); };
    for (const auto &[count, next] : byColumn) {
        found.count += count;
        if (next && (!found.next || distance(*next) < distance(*found.next)))
            found.next = next;
    }
    return found;
}

Replaced withReplacements(const Dataset &data, const CellBlock &block, const TextSearch &search,
                          const std::string &replacement, const Task &task)
{
    const Matcher matcher(search);
    Replaced replaced{data};
    for (const ColumnIndex column : block.columns) {
        task.report(static_cast<double>(column) / data.columnCount());
        const CellBlock found{rowsMatching(data, column, block.rows, matcher), {column}};
        if (found.rows.empty())
            continue;
        std::vector<std::string> texts;
        texts.reserve(found.rows.size());
        for (const RowIndex row : found.rows)
            texts.push_back(matcher.replacedIn(data.cellText(row, column), replacement));
        replaced.data = withEntries(
            replaced.data, found, [&](std::size_t row, std::size_t) { return std::string_view(texts[row]); },
            NewLabels::Add);
        if (!data.schema()[column].labels.empty())
            replaced.data = withoutEmptiedLabels(data, replaced.data, column, found.rows);
        replaced.count += found.rows.size();
    }
    return replaced;
}

} // namespace coppice
