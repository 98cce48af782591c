#include "core/model/coverage.h"

#include "core/support/buffer.h"
#include "core/support/overloaded.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

namespace coppice {
namespace {

/// A Term as it applies to a column's codes.
class CodeTest {
public:
    CodeTest(const Dataset &data, const Term &term)
        : m_ranks(data.column(term.condition.column).ranks()),
          m_missingShare(m_ranks.hasMissing() ? term.shareOf(missingValue) : 0),
          m_negated(term.condition.negated)
    {
        const std::span<const double> values = std::span(m_ranks.values()).subspan(1);
        std::visit(Overloaded{[&](const InRange &range) {
                                  const auto from = std::ranges::partition_point(
                                      values, [&](double value) { return range.isBelow(value); });
                                  const auto to = std::partition_point(from, values.end(), [&](double value) {
                                      return !range.isAbove(value);
                                  });
                                  m_first = static_cast<Code>(from - values.begin()) + 1;
                                  m_length = static_cast<Code>(to - from);
                              },
                              [&](const AmongLabels &set) { takeLabels(set.labels); }, [](const auto &) {}},
                   term.condition.test);
    }

    double missingShare() const { return m_missingShare; }

    /// Calls `use(codes, passes)`, where `passes(code)` is 1 if any part of such a row passes and else 0.
    template <class Use>
    void apply(Use use) const
    {
        m_ranks.withCodes([&]<class Narrow>(const Narrow *codes) {
            const auto missing = static_cast<std::uint8_t>(m_missingShare > 0);
            const auto flip = static_cast<std::uint8_t>(m_negated);
            if (!m_listed.empty()) {
                use(codes, [=, listed = m_listed.data()](Narrow code) -> std::uint8_t {
                    return code == missingCode ? missing : listed[code] ^ flip;
                });
                return;
            }
            // Narrow arithmetic without jumps, which the compiler turns into vector instructions.
            use(codes, [=, first = static_cast<Narrow>(m_first),
                        length = static_cast<Narrow>(m_length)](Narrow code) {
                const auto isKnown = static_cast<std::uint8_t>(code != missingCode);
                const auto isWithin = static_cast<std::uint8_t>(static_cast<Narrow>(code - first) < length);
                return static_cast<std::uint8_t>((isKnown & (isWithin ^ flip)) | ((isKnown ^ 1) & missing));
            });
        });
    }

private:
    void takeLabels(std::span<const LabelIndex> labels)
    {
        labels = {labels.begin(), std::ranges::lower_bound(labels, m_ranks.codeCount() - 1)};
        if (labels.size() == 1) {
            m_first = labels.front() + 1;
            m_length = 1;
            return;
        }
        m_listed.resize(m_ranks.codeCount());
        for (const LabelIndex label : labels)
            m_listed[label + 1] = 1;
    }

    const RankedColumn &m_ranks;
    double m_missingShare;
    bool m_negated;
    Code m_first = 1;
    Code m_length = 0;
    std::vector<std::uint8_t> m_listed;
};

/// Writes the rows that pass from `kept` on, which may be where they lie, and returns their end.
WeightedRow *keepPassing(const CodeTest &test, RowSpan rows, WeightedRow *kept)
{
    test.apply([&](const auto *codes, auto passes) {
        WeightedRow *const first = kept;
        WeightedRow *next = first;
        for (const WeightedRow row : rows) {
            *next = row;
            next += passes(codes[row.row]);
        }
        if (const double share = test.missingShare(); share > 0 && share < 1)
            for (WeightedRow &row : std::span(first, next))
                row.weight *= codes[row.row] == missingCode ? share : 1;
        kept = next;
    });
    return kept;
}

WeightedRow *keepPassing(const Dataset &data, const Term &term, RowSpan rows, WeightedRow *kept)
{
    if (!term.condition.spansColumns())
        return keepPassing(CodeTest(data, term), rows, kept);
    for (const WeightedRow row : rows)
        if (const double share = term.shareOf(data, row.row); share > 0)
            *kept++ = {row.row, row.weight * share};
    return kept;
}

/// A word with a bit for each of 64 bytes that are 0 or 1.
RowSet::Word packBits(const std::array<std::uint8_t, RowSet::wordBits> &flags)
{
    static_assert(std::endian::native == std::endian::little);
    RowSet::Word word = 0;
    for (std::size_t first = 0; first < flags.size(); first += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &flags[first], sizeof eight);
        word |= (eight * 0x0102040810204080 >> 56) << first;
    }
    return word;
}

void keepPassing(const CodeTest &test, RowSet &rows, RowIndex tableRows)
{
    test.apply([&](const auto *codes, auto passes) {
        std::array<std::uint8_t, RowSet::wordBits> flags{};
        RowIndex first = 0;
        for (RowSet::Word &word : rows.words()) {
            if (word != 0) {
                if (tableRows - first >= RowSet::wordBits)
                    std::transform(codes + first, codes + first + RowSet::wordBits, flags.begin(), passes);
                else
                    std::transform(codes + first, codes + tableRows, flags.begin(), passes);
                word &= packBits(flags);
            }
            first += RowSet::wordBits;
        }
    });
}

} // namespace

Selection rowsWhere(const Dataset &data, Selection rows, std::span<const Condition> conditions,
                    const Task &task)
{
    for (const Condition &condition : conditions) {
        task.checkpoint();
        rows.resize(keepPassing(data, {condition}, rows, rows.data()) - rows.data());
    }
    return rows;
}

Selection coveredRows(const Dataset &data, RowSpan rows, std::span<const Term> terms)
{
    thread_local Buffer<WeightedRow> buffer;
    WeightedRow *const room = buffer.room(rows.size());
    for (const Term &term : terms)
        rows = {room, keepPassing(data, term, rows, room)};
    return {rows.begin(), rows.end()};
}

void removeCovered(const Dataset &data, Selection &rows, std::span<const Term> terms,
                   std::optional<LabelIndex> onlyClass)
{
    constexpr double leastPartLeft = 1e-6;
    Selection touched = coveredRows(data, rows, terms);
    if (onlyClass)
        std::erase_if(touched,
                      [&](const WeightedRow &row) { return data.classColumn()[row.row] != *onlyClass; });
    const bool mayDivide = std::ranges::any_of(
        terms, [&](const Term &term) { return term.unknownShare > 0 && term.condition.mayBeUnknown(data); });
    const Rule rule{.terms = mayDivide ? Terms(terms.begin(), terms.end()) : Terms()};
    auto kept = rows.begin();
    auto rest = rows.begin();
    for (const WeightedRow &covered : touched) {
        const auto found = std::ranges::find(rest, rows.end(), covered.row, &WeightedRow::row);
        kept = kept == rest ? found : std::copy(rest, found, kept);
        if (const double left = 1 - rule.shareOf(data, covered.row); left > leastPartLeft)
            *kept++ = {found->row, found->weight * left};
        rest = found + 1;
    }
    rows.erase(kept, rest);
}

RowSet coveredSet(const Dataset &data, RowSet rows, std::span<const Term> terms)
{
    for (const Term &term : terms) {
        if (!term.condition.spansColumns()) {
            keepPassing(CodeTest(data, {term.condition, std::floor(term.unknownShare)}), rows,
                        data.rowCount());
            continue;
        }
        std::exchange(rows, RowSet(data.rowCount(), {})).forEach([&](RowIndex row) {
            rows.insertIf(row, term.shareOf(data, row) == 1);
        });
    }
    return rows;
}

} // namespace coppice
