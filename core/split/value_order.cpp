#include "core/split/value_order.h"

#include "core/support/radix_sort.h"

#include <bit>
#include <numeric>

namespace coppice {
namespace {

struct Buffers {
    Buffer<Tally> tallies;
    Buffer<std::uint32_t> counts;
    Buffer<double> amounts;
    std::tuple<Buffer<std::uint32_t>, Buffer<std::uint64_t>> words;
};

Buffers &buffersOfThisThread()
{
    thread_local Buffers buffers;
    return buffers;
}

/// Calls `use` with a table of codes × slots, of integers where the weights are whole.
template <class Use>
auto withCounts(const NodeRows &node, ColumnIndex index, Buffers &buffers, Use use)
{
    const RankedColumn &column = node.data().column(index).ranks();
    const std::size_t slots = node.slotCount();
    const std::size_t cells = column.codeCount() * slots;
    const std::size_t size = node.size();
    const RowIndex *rows = node.rows();
    if (node.hasWholeWeights() && !node.hasNumericClass() &&
        node.weight() < std::numeric_limits<std::int32_t>::max()) {
        std::vector<std::uint32_t> *kept = node.keptCounts(index);
        if (kept && !kept->empty())
            return use(std::span<const std::uint32_t>(*kept));
        if (kept)
            kept->resize(cells);
        std::uint32_t *counts = kept ? kept->data() : buffers.counts.room(cells);
        std::fill_n(counts, cells, 0);
        column.withCodes([=, &node, classSlots = node.classSlots()](const auto *codes) {
            if (const double *weights = node.weights(); !node.hasUnitWeights())
                for (std::size_t i = 0; i < size; ++i)
                    counts[codes[rows[i]] * slots + classSlots[i]] += static_cast<std::int32_t>(weights[i]);
            else
                for (std::size_t i = 0; i < size; ++i)
                    ++counts[codes[rows[i]] * slots + classSlots[i]];
        });
        return use(std::span<const std::uint32_t>(counts, cells));
    }
    double *amounts = buffers.amounts.room(cells);
    std::fill_n(amounts, cells, 0);
    column.withCodes([&](const auto *codes) {
        for (std::size_t i = 0; i < size; ++i)
            node.tally(i, [line = amounts + codes[rows[i]] * slots](std::size_t slot, double amount) {
                line[slot] += amount;
            });
    });
    return use(std::span<const double>(amounts, cells));
}

std::span<const Tally> orderByCounting(const NodeRows &node, ColumnIndex index, Buffers &buffers)
{
    return withCounts(node, index, buffers, [&](auto counts) {
        Tally *const first = buffers.tallies.room(std::min(counts.size(), node.mostTallies()) + 1);
        Tally *next = first;
        const auto slots = static_cast<std::uint32_t>(node.slotCount());
        const auto codes = static_cast<Code>(counts.size() / slots);
        const auto *count = counts.data();
        for (Code code = 0; code < codes; ++code) {
            if (slots > 4 && std::transform_reduce(count, count + slots, 0U, std::bit_or(), [](auto own) {
                                 return static_cast<unsigned>(own != 0);
                             }) == 0) {
                count += slots;
                continue;
            }
            for (std::uint32_t slot = 0; slot < slots; ++slot, ++count) {
                // Written whether it is kept or not: a branch here could not be predicted.
                *next = {code, slot, static_cast<double>(*count)};
                next += *count != 0 ? 1 : 0;
            }
        }
        return std::span<const Tally>(first, next);
    });
}

/// Sorts different words by counting the smaller ones, which takes no branches and runs in vectors.
template <class Word>
std::span<Word> sortFewWords(std::span<Word> words, std::span<Word> sorted)
{
    for (const Word word : words) {
        std::uint32_t smaller = 0;
        for (const Word other : words)
            smaller += other < word ? 1 : 0;
        sorted[smaller] = word;
    }
    return sorted;
}

/// The dominant code, if its rows can be left out of a sort and then exactly tallied as the rest of the node.
std::optional<Code> codeToSkip(const NodeRows &node, const RankedColumn &column)
{
    return node.hasWholeWeights() && !node.hasNumericClass() && node.weight() < 1e15 ? column.dominantCode()
                                                                                     : std::nullopt;
}

/// Sorts words that hold a row's code above its position in the node.
template <class Word>
std::span<const Tally> orderBySorting(const NodeRows &node, const RankedColumn &column, int codeBits,
                                      int positionBits, Buffers &buffers)
{
    constexpr std::size_t fewWords = 48;
    const std::size_t size = node.size();
    const std::optional<Code> skipped = codeToSkip(node, column);
    Word *const room = std::get<Buffer<Word>>(buffers.words).room(2 * size);
    const std::size_t count = column.withCodes(
        [=, rows = node.rows(), left = skipped.value_or(column.codeCount())](const auto *codes) {
            std::size_t kept = 0;
            for (std::size_t i = 0; i < size; ++i) {
                const Code code = codes[rows[i]];
                room[kept] = static_cast<Word>(code) << positionBits | static_cast<Word>(i);
                kept += code != left ? 1 : 0;
            }
            return kept;
        });
    const std::span<Word> words(room, count);
    const std::span<Word> spare(room + size, count);
    const auto codeOf = [positionBits](Word word) { return static_cast<Code>(word >> positionBits); };
    const std::span<Word> sorted =
        count <= fewWords ? sortFewWords(words, spare) : radixSort(words, spare, codeBits, codeOf);

    Tally *const first = buffers.tallies.room(node.mostTallies());
    Tally *next = first;
    const auto forEachTally = [&, mask = (Word{1} << positionBits) - 1](std::span<const Word> part,
                                                                        auto visit) {
        for (const Word word : part)
            node.tally(word & mask,
                       [&](std::uint32_t slot, double amount) { visit(Tally{codeOf(word), slot, amount}); });
    };
    const auto append = [&next](const Tally &tally) { *next++ = tally; };
    if (!skipped || count == size) {
        forEachTally(sorted, append);
        return {first, next};
    }
    double *const rest = buffers.amounts.room(node.slotCount());
    std::ranges::copy(node.totals(), rest);
    forEachTally(sorted, [rest](const Tally &tally) { rest[tally.slot] -= tally.amount; });
    const auto above = std::ranges::lower_bound(sorted, *skipped, {}, codeOf);
    forEachTally({sorted.begin(), above}, append);
    for (std::uint32_t slot = 0; slot < node.slotCount(); ++slot)
        if (rest[slot] > 0)
            append({*skipped, slot, rest[slot]});
    forEachTally({above, sorted.end()}, append);
    return {first, next};
}

/// Whether counting wins, if sorting costs as much for a row as counting does for this many empty cells.
bool isWorthCounting(const NodeRows &node, const RankedColumn &column, std::size_t cellsPerRow)
{
    return column.codeCount() * node.slotCount() <= cellsPerRow * node.size();
}

} // namespace

ValueOrder orderByValue(const NodeRows &node, ColumnIndex index)
{
    const RankedColumn &column = node.data().column(index).ranks();
    Buffers &buffers = buffersOfThisThread();
    const auto codeBits = static_cast<int>(std::bit_width(column.codeCount() - 1));
    const auto positionBits = static_cast<int>(std::bit_width(node.size()));
    std::span<const Tally> tallies;
    // Counting a dominant code is slow, since each addition to its cell waits for the last.
    if (isWorthCounting(node, column, 3) && !codeToSkip(node, column))
        tallies = orderByCounting(node, index, buffers);
    else if (codeBits + positionBits < 32)
        tallies = orderBySorting<std::uint32_t>(node, column, codeBits, positionBits, buffers);
    else
        tallies = orderBySorting<std::uint64_t>(node, column, codeBits, positionBits, buffers);
    std::size_t missing = 0;
    while (missing < tallies.size() && tallies[missing].code == missingCode)
        ++missing;
    return {tallies.first(missing), tallies.subspan(missing)};
}

void tabulateLabels(const NodeRows &node, ColumnIndex index, ContingencyTable &table,
                    std::vector<Code> &codeOfBranch)
{
    const RankedColumn &column = node.data().column(index).ranks();
    constexpr Code fewLabels = 16;
    if (column.codeCount() <= fewLabels || isWorthCounting(node, column, 6)) {
        table.reset(column.codeCount() - 1, node.slotCount(), node.hasNumericClass());
        withCounts(node, index, buffersOfThisThread(),
                   [&](auto counts) { std::ranges::copy(counts, table.cells().begin()); });
        codeOfBranch.resize(table.branchCount());
        std::iota(codeOfBranch.begin(), codeOfBranch.end(), 1);
        return;
    }
    const ValueOrder order = orderByValue(node, index);
    codeOfBranch.clear();
    for (const Tally &tally : order.known)
        if (codeOfBranch.empty() || codeOfBranch.back() != tally.code)
            codeOfBranch.push_back(tally.code);
    table.reset(codeOfBranch.size(), node.slotCount(), node.hasNumericClass());
    for (const Tally &tally : order.missing)
        table.missing()[tally.slot] += tally.amount;
    std::size_t branch = 0;
    for (const Tally &tally : order.known) {
        branch += codeOfBranch[branch] != tally.code ? 1 : 0;
        table.branch(branch)[tally.slot] += tally.amount;
    }
}

} // namespace coppice
