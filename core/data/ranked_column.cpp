#include "core/data/ranked_column.h"

#include "core/support/radix_sort.h"

#include <tsl/robin_map.h>

#include <bit>

namespace coppice {
namespace {

constexpr std::uint64_t signBit = std::uint64_t{1} << 63;

/// An integer that orders as the number does. Adding zero makes -0 and 0 the same.
std::uint64_t orderKey(double number)
{
    const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);
    return (bits & signBit) != 0 ? ~bits : bits | signBit;
}

double numberOfKey(std::uint64_t key)
{
    return std::bit_cast<double>((key & signBit) != 0 ? key ^ signBit : ~key);
}

/// Round numbers differ only in their high bits, and the table looks only at the low ones.
struct KeyHash {
    std::size_t operator()(std::uint64_t key) const
    {
        return ((key ^ (key >> 32)) * 0x9E3779B97F4A7C15) >> 32;
    }
};

/// A number waiting for its rank, with the ticket that its rows hold meanwhile.
struct Ticket {
    std::uint64_t key;
    Code number;
};

} // namespace

RankedColumn::RankedColumn(const ChunkedArray<double> &numbers)
{
    // Repeats share a ticket and are sorted once. Past this many values, looking costs more than sorting.
    constexpr std::size_t mostRemembered = std::size_t{1} << 17;
    tsl::robin_map<std::uint64_t, Code, KeyHash> remembered(std::min<std::size_t>(2 * numbers.size(), 4096));
    std::vector<Ticket> tickets;
    std::vector<Code> ticketOfRow(numbers.size());
    std::size_t row = 0;
    numbers.forEach([&](double number) {
        Code ticket = missingCode;
        if (!isMissing(number)) {
            const std::uint64_t key = orderKey(number);
            const auto fresh = static_cast<Code>(tickets.size() + 1);
            ticket = fresh <= mostRemembered ? remembered.try_emplace(key, fresh).first->second : fresh;
            if (ticket == fresh)
                tickets.push_back({key, ticket});
        }
        ticketOfRow[row++] = ticket;
    });

    std::vector<Ticket> spare(tickets.size());
    std::vector<Code> codeOfTicket(tickets.size() + 1, missingCode);
    for (const Ticket &ticket :
         radixSort<Ticket>(tickets, spare, 64, [](const Ticket &t) { return t.key; })) {
        const double number = numberOfKey(ticket.key);
        if (number != m_values.back())
            m_values.push_back(number);
        codeOfTicket[ticket.number] = codeCount() - 1;
    }
    storeCodes(std::array{&ticketOfRow}, [&](Code ticket) { return codeOfTicket[ticket]; });
}

RankedColumn::RankedColumn(const ChunkedArray<LabelIndex> &labels)
{
    // The missing label is the largest integer, so adding one wraps it round to the missing code.
    const auto codeOf = [](LabelIndex label) { return label + 1; };
    Code highest = 0;
    labels.forEach([&](LabelIndex label) { highest = std::max(highest, codeOf(label)); });
    for (LabelIndex label = 0; label < highest; ++label)
        m_values.push_back(label);
    storeCodes(labels.chunks(), codeOf);
}

template <class Pieces, class CodeOf>
void RankedColumn::storeCodes(const Pieces &pieces, CodeOf codeOf)
{
    const auto store = [&]<class Narrow>(std::vector<Narrow> codes) {
        std::size_t rows = 0;
        for (const auto &piece : pieces)
            rows += piece->size();
        codes.resize(rows);
        Narrow *next = codes.data();
        for (const auto &piece : pieces)
            next = std::transform(piece->begin(), piece->end(), next,
                                  [&](auto item) { return static_cast<Narrow>(codeOf(item)); });
        m_hasMissing = std::ranges::count(codes, Narrow{missingCode}) > 0;
        m_codes = std::move(codes);
    };
    if (codeCount() <= 0x100)
        store(std::vector<std::uint8_t>());
    else if (codeCount() <= 0x10000)
        store(std::vector<std::uint16_t>());
    else
        store(std::vector<std::uint32_t>());
}

} // namespace coppice
