#include "core/learners/rules/ripper_dealer.h"

#include "core/data/sampling.h"
#include "core/learners/rules/covering_loop.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

/// At most six decimals, with an exact tie rounded away from zero.
std::string wekaNumberText(double number)
{
    std::array<char, 400> buffer{};
    const char *end =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, std::chars_format::fixed).ptr;
    std::string text(static_cast<const char *>(buffer.data()), end);
    if (const std::size_t point = text.find('.'); point == std::string::npos || text.size() - point <= 7)
        return text;
    const bool isTie = std::abs(std::fmod(number * 128, 2)) == 1;
    text = fmt::format("{:.6f}", isTie ? std::nextafter(number, 2 * number) : number);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.'))
        text.pop_back();
    return text;
}

std::string wekaLabelText(const std::string &label)
{
    constexpr std::string_view special = "\\'\"%\t\n\r";
    constexpr std::string_view written = "\\'\"%tnr";
    std::string text;
    for (const char letter : label) {
        if (const std::size_t which = special.find(letter); which != std::string_view::npos)
            text.append({'\\', written[which]});
        else
            text += letter;
    }
    const bool needsQuotes =
        text != label || label.empty() || label == "?" || label.find_first_of(" ,{}") != std::string::npos;
    return needsQuotes ? "'" + text + "'" : text;
}

JavaRandom generatorFor(const Dataset &data, RowSpan rows, std::int64_t seed)
{
    const RowIndex row = rows[JavaRandom(seed).nextBelow(static_cast<std::uint32_t>(rows.size()))].row;
    std::uint32_t hash = 0;
    for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(wekaRowText(data, row)))
        hash = 31 * hash + unit;
    return JavaRandom(static_cast<std::int32_t>(hash) + seed);
}

/// A median-of-three quicksort. It is written out because the order in which it leaves equals is part of the
/// result.
void sortByWeight(std::span<LabelIndex> classes, std::span<const double> weights)
{
    const auto order = [&](LabelIndex &earlier, LabelIndex &later) {
        if (weights[earlier] > weights[later])
            std::swap(earlier, later);
    };
    for (std::vector<std::span<LabelIndex>> ranges{classes}; !ranges.empty();) {
        const std::span<LabelIndex> range = ranges.back();
        ranges.pop_back();
        if (range.size() < 2)
            continue;
        LabelIndex &middle = range[(range.size() - 1) / 2];
        order(range.front(), middle);
        order(range.front(), range.back());
        order(middle, range.back());
        if (range.size() <= 3)
            continue;
        LabelIndex &pivot = range[range.size() - 2];
        std::swap(middle, pivot);
        std::size_t rising = 1;
        for (std::size_t falling = range.size() - 3;; ++rising, --falling) {
            while (weights[range[rising]] < weights[pivot])
                ++rising;
            while (weights[range[falling]] > weights[pivot])
                --falling;
            if (rising >= falling)
                break;
            std::swap(range[rising], range[falling]);
        }
        std::swap(range[rising], pivot);
        ranges.insert(ranges.end(), {range.first(rising), range.subspan(rising + 1)});
    }
}

} // namespace

std::string wekaRowText(const Dataset &data, RowIndex row)
{
    std::string text;
    for (const ColumnIndex column : data.schema().predictorsAndClass()) {
        const double cell = data.cell(row, column);
        if (isMissing(cell))
            text += '?';
        else
            text += data.schema()[column].type == ColumnType::Numeric
                        ? wekaNumberText(cell)
                        : wekaLabelText(data.cellText(row, column));
        text += ',';
    }
    text.pop_back();
    return text;
}

RipperDealer::RipperDealer(const Dataset &data, RowSpan rows, std::int64_t seed, std::size_t folds)
    : m_data(data),
      m_folds(folds),
      m_random(generatorFor(data, rows, seed)),
      m_classOrder(data.schema().classCount()),
      m_positionsOfClass(m_classOrder.size())
{
    std::iota(m_classOrder.begin(), m_classOrder.end(), 0);
    JavaRandom forClasses(m_random.nextInt());
    shuffle(m_classOrder, forClasses);
    sortByWeight(m_classOrder, classWeightsOf(data, rows));
}

Selection RipperDealer::deal(RowSpan rows)
{
    m_data.classColumn().ranks().withCodes([&](const auto *codes) {
        for (std::uint32_t position = 0; position < rows.size(); ++position)
            m_positionsOfClass[codes[rows[position].row] - std::size_t{1}].push_back(position);
    });
    std::vector<std::uint32_t> joined;
    joined.reserve(rows.size());
    for (const LabelIndex label : m_classOrder) {
        std::vector<std::uint32_t> &positions = m_positionsOfClass[label];
        shuffle(positions, m_random);
        joined.insert(joined.end(), positions.begin(), positions.end());
        positions.clear();
    }
    Selection dealt(rows.size());
    auto next = dealt.begin();
    for (std::size_t fold = 0; fold < std::min(m_folds, rows.size()); ++fold)
        for (std::size_t at = fold; at < joined.size(); at += m_folds)
            *next++ = rows[joined[at]];
    return dealt;
}

} // namespace coppice
