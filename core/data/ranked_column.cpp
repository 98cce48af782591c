#include "core/data/ranked_column.h"

#include "core/support/radix_sort.h"

#include <bit>

namespace coppice {
namespace {

/// A number waiting for its rank, with the ticket that its rows hold meanwhile.
struct Ticket {
    std::uint64_t key;
    Code number;
};

/// Hands out tickets, the same one for a repeated number, so that each number is sorted only once.
class TicketOffice {
public:
    explicit TicketOffice(std::size_t rows) : m_slots(std::bit_ceil(2 * std::min(rows, mostRemembered) + 2))
    {
    }

    Code ticketFor(std::uint64_t key)
    {
        if (m_tickets.size() >= mostRemembered)
            return issue(key);
        // Round numbers differ only in their high bits, so those are folded down.
        for (std::size_t slot = ((key ^ (key >> 32)) * 0x9E3779B97F4A7C15) >> 40;; ++slot) {
            Code &ticket = m_slots[slot & (m_slots.size() - 1)];
            if (ticket == missingCode)
                return ticket = issue(key);
            if (m_tickets[ticket - 1].key == key)
                return ticket;
        }
    }

    std::vector<Ticket> &tickets() { return m_tickets; }

private:
    /// Past this many numbers, looking for a repeat costs more than sorting it.
    static constexpr std::size_t mostRemembered = std::size_t{1} << 17;

    Code issue(std::uint64_t key)
    {
        return m_tickets.emplace_back(Ticket{key, static_cast<Code>(m_tickets.size() + 1)}).number;
    }

    std::vector<Code> m_slots;
    std::vector<Ticket> m_tickets;
};

/// Judged on a sample, since it only chooses between two ways to the same result.
template <class Narrow>
std::optional<Code> findDominant(const std::vector<Narrow> &codes)
{
    std::array<Narrow, 31> sample{};
    if (codes.size() < sample.size())
        return std::nullopt;
    for (std::size_t i = 0; i < sample.size(); ++i)
        sample.at(i) = codes[i * codes.size() / sample.size()];
    std::ranges::sort(sample);
    const Narrow median = sample[sample.size() / 2];
    return 2 * std::ranges::count(sample, median) > std::ssize(sample) ? std::optional<Code>(median)
                                                                       : std::nullopt;
}

} // namespace

RankedColumn::RankedColumn(const ChunkedArray<double> &numbers)
{
    TicketOffice office(numbers.size());
    std::vector<Code> ticketOfRow(numbers.size());
    Code *next = ticketOfRow.data();
    numbers.forEach([&](double number) {
        *next++ = isMissing(number) ? missingCode : office.ticketFor(orderKey(number));
    });

    std::vector<Ticket> &tickets = office.tickets();
    m_values.reserve(tickets.size() + 1);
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
        m_dominantCode = findDominant(codes);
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
