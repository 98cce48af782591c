#include "app/common/samples.h"

#include "core/support/errors.h"
#include "core/support/text.h"

#include <QDir>
#include <QString>

#include <array>
#include <vector>

namespace coppice {
namespace {

constexpr std::string_view samplePrefix = "sample:";

constexpr std::array allSamples{
    Sample{"weather", "Weather", "The textbook's 14 days: will there be play?"},
    Sample{"weather-numeric", "Weather in numbers", "The same days, with degrees and humidity"},
    Sample{"contact-lenses", "Contact lenses", "Which lenses suit 24 kinds of patient"},
    Sample{"iris", "Iris", "150 flowers of three species, measured"},
    Sample{"labor", "Labor contracts", "57 settlements with many values missing"},
    Sample{"vote", "Congress votes", "Tell the party of 435 members by 16 votes"},
    Sample{"credit-g", "German credit", "1,000 applicants: a good risk or a bad one?"},
    Sample{"segment", "Image segments", "2,310 patches of sky, brick, grass and more"},
    Sample{"cpu", "Computer speed", "209 machines, and a number to predict"},
    Sample{"supermarket", "Supermarket", "4,627 baskets from 216 departments"},
    Sample{"weather-id", "Weather with an ID", "A column that fools information gain"},
    Sample{"weather-noisy", "Noisy weather", "One wrong day changes the tree"},
    Sample{"xor", "Exclusive or", "Four rows that no single test helps with"},
    Sample{"travel-agency", "Travel agency", "Nine calls: who buys a ticket?"},
    Sample{"two-ways", "Two ways to win", "Two short rules that need a long tree"},
    Sample{"health-plan", "Health plan", "One split of 14 rows: keep it or prune it?"},
    Sample{"diagonal", "Diagonal", "Two classes parted by a slope"},
};

} // namespace

std::string Sample::reference() const
{
    return std::string(samplePrefix).append(name);
}

std::span<const Sample> samples()
{
    return allSamples;
}

std::vector<std::string> lessonPaths()
{
    std::vector<std::string> paths;
    for (const QString &name : QDir(":/lessons").entryList())
        paths.push_back(":/lessons/" + name.toStdString());
    return paths;
}

std::filesystem::path locate(const std::string &reference)
{
    if (!reference.starts_with(samplePrefix))
        return reference;
    std::vector<std::string> references;
    for (const Sample &sample : allSamples) {
        if (sample.reference() == reference)
            return ":/samples/" + std::string(sample.name) + ".arff";
        references.push_back(sample.reference());
    }
    throw Error("There is no " + inQuotes(reference) + "." + suggestion(reference, references));
}

} // namespace coppice
