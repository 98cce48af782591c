#include "core/cells/date_cursor.h"

#include "core/support/text.h"

#include <QLocale>

#include <algorithm>
#include <array>
#include <map>

namespace coppice {

bool DateCursor::take(std::string_view literal)
{
    if (!equalIgnoringCase(m_rest.substr(0, literal.size()), literal))
        return false;
    m_rest.remove_prefix(literal.size());
    return true;
}

std::optional<char> DateCursor::takeOneOf(std::string_view characters)
{
    if (m_rest.empty() || std::ranges::count(characters, m_rest.front()) == 0)
        return std::nullopt;
    const char taken = m_rest.front();
    m_rest.remove_prefix(1);
    return taken;
}

bool DateCursor::skipAnyOf(std::string_view characters)
{
    bool skipped = false;
    while (takeOneOf(characters))
        skipped = true;
    return skipped;
}

std::optional<DateCursor::Digits> DateCursor::takeDigits(std::size_t most)
{
    Digits digits{0, 0};
    for (; digits.count < most && !m_rest.empty() && m_rest.front() >= '0' && m_rest.front() <= '9';
         ++digits.count) {
        digits.value = 10 * digits.value + (m_rest.front() - '0');
        m_rest.remove_prefix(1);
    }
    return digits.count > 0 ? std::optional(digits) : std::nullopt;
}

bool DateCursor::takeName(std::string_view name)
{
    if (!take(name.substr(0, 3)))
        return false;
    if (!take(name.substr(3)) && name == "September")
        take("t");
    return true;
}

std::optional<int> DateCursor::takeMonthName()
{
    constexpr std::array<std::string_view, 12> months{"January",   "February", "March",    "April",
                                                      "May",       "June",     "July",     "August",
                                                      "September", "October",  "November", "December"};
    if (!startsWithLetter())
        return std::nullopt;
    const auto *found =
        std::ranges::find_if(months, [this](std::string_view name) { return takeName(name); });
    return found == months.end() ? std::nullopt : std::optional(static_cast<int>(found - months.begin()) + 1);
}

std::optional<int> DateCursor::takeForeignMonthName()
{
    static const std::map<QString, int> months = [] {
        std::map<QString, int> all;
        for (const char *language : {"de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "tr", "ru"})
            for (int month = 1; month <= 12; ++month)
                for (const QLocale::FormatType length : {QLocale::LongFormat, QLocale::ShortFormat})
                    all.emplace(QLocale(language).monthName(month, length).remove('.').toCaseFolded(), month);
        return all;
    }();
    const std::string_view word = m_rest.substr(0, m_rest.find_first_of(" .,-/"));
    const auto found = months.find(QString::fromUtf8(QByteArrayView(word)).toCaseFolded());
    if (found == months.end())
        return std::nullopt;
    m_rest.remove_prefix(word.size());
    return found->second;
}

bool DateCursor::takeWeekday()
{
    constexpr std::array<std::string_view, 7> days{"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                   "Friday", "Saturday", "Sunday"};
    return startsWithLetter() &&
           std::ranges::any_of(days, [this](std::string_view name) { return takeName(name); });
}

std::optional<bool> DateCursor::takeHalfOfDay()
{
    if (take("AM"))
        return false;
    return take("PM") ? std::optional(true) : std::nullopt;
}

std::optional<double> DateCursor::takeZone()
{
    if (take("Z"))
        return 0;
    const bool isNamed = take("UTC") || take("GMT");
    DateCursor offset = *this;
    const auto sign = offset.takeOneOf("+-");
    const auto hours = offset.takeDigits(2);
    if (!sign || !hours)
        return isNamed ? std::optional(0.0) : std::nullopt;
    offset.take(":");
    const int minutes = 60 * hours->value + offset.takeDigits(2).value_or(Digits{0, 0}).value;
    *this = offset;
    return (*sign == '-' ? -60'000.0 : 60'000.0) * minutes;
}

int fullYear(int twoDigits)
{
    return twoDigits + (twoDigits < 50 ? 2000 : 1900);
}

} // namespace coppice
