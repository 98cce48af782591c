#include "core/split/working.h"

#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

using Slots = std::span<const double>;
using Lines = std::vector<WorkingLine>;

constexpr auto figure = figureText;

/// Joins the texts of some items, leaving out the middle of a long list.
template <class Items, class TextOf>
std::string joinShortened(const Items &items, std::string_view separator, TextOf textOf)
{
    constexpr std::size_t most = 8;
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items.size() <= most || i < most - 2 || i + 1 == items.size())
            texts.push_back(textOf(items[i]));
        else if (i == most - 2)
            texts.emplace_back("…");
    }
    return fmt::format("{}", fmt::join(texts, separator));
}

std::string listText(Slots weights)
{
    const bool areWhole =
        std::ranges::all_of(weights, [](double weight) { return weight == std::floor(weight); });
    return "[" + joinShortened(weights, areWhole ? "," : ", ", weightText) + "]";
}

/// The branches that have rows, and their sums.
struct Branches {
    explicit Branches(const ContingencyTable &table) : totals(table.slotCount())
    {
        for (std::size_t branch = 0; branch < table.branchCount(); ++branch) {
            if (const double weight = table.weightOf(table.branch(branch)); weight > 0) {
                lines.push_back(table.branch(branch));
                weights.push_back(weight);
                std::ranges::transform(totals, lines.back(), totals.begin(), std::plus());
            }
        }
        known = table.weightOf(totals);
        missing = table.weightOf(table.missing());
    }

    std::string shareText(double weight) const { return weightText(weight) + "/" + weightText(known); }

    std::vector<Slots> lines;
    std::vector<double> weights;
    std::vector<double> totals;
    double known = 0;
    double missing = 0;
};

/// The split whose arithmetic is set out.
struct Subject {
    const Candidate &candidate;
    const ContingencyTable &table;
    std::span<const Condition> tests;
    const Schema &schema;
};

void addErrorLine(Lines &lines, const ContingencyTable &table)
{
    const Branches branches(table);
    const auto errorsOf = [&](Slots line) { return table.weightOf(line) - std::ranges::max(line); };
    double errors = 0;
    for (const Slots line : branches.lines)
        errors += errorsOf(line);
    lines.push_back(
        {"errors", fmt::format("{} of {} = {}",
                               joinShortened(branches.lines, " + ",
                                             [&](Slots line) { return weightText(errorsOf(line)); }),
                               weightText(branches.known), branches.shareText(errors))});
}

/// The values round the cut, in order, each with its classes.
void addSortedLine(Lines &lines, const RankedSplit &ranked, const Schema &schema)
{
    std::string text = ranked.curve.hasLowerValues ? "… " : "";
    for (const CutCurve::Value &value : ranked.curve.nearCut) {
        text += schema[ranked.candidate.column].type == ColumnType::Date
                    ? schema[ranked.candidate.column].textOf(value.value)
                    : readableText(value.value);
        for (const auto &[label, weight] : value.classes)
            text += fmt::format(" {}{}", schema.classAttribute().label(label),
                                weight > 1 && weight == std::floor(weight) ? "×" + weightText(weight) : "");
        text += value.isLastBelow ? "  ┃  " : ", ";
    }
    text.resize(text.size() - 2);
    lines.push_back({"sorted", text + (ranked.curve.hasHigherValues ? " …" : "")});
}

/// Impurity before, impurity after, and the gain, which is returned.
double addGainLines(Lines &lines, const Subject &subject, std::string_view function,
                    double (*impurity)(Slots), std::string_view unit = {})
{
    constexpr std::size_t mostBranchesListed = 8;
    const ContingencyTable &table = subject.table;
    const Branches branches(table);
    const double before = impurity(branches.totals);
    double after = 0;
    for (const Slots line : branches.lines)
        after += table.weightOf(line) / branches.known * impurity(line);
    const std::string terms = joinShortened(branches.lines, " + ", [&](Slots line) {
        return branches.shareText(table.weightOf(line)) + " × " + figure(impurity(line));
    });
    const auto addImpurity = [&](std::string name, Slots line) {
        lines.push_back({std::move(name), fmt::format("{}({}) = {}{}", function, listText(line),
                                                      figure(impurity(line)), unit)});
    };
    addImpurity("before", branches.totals);
    for (BranchIndex branch = 0; branch < table.branchCount() && branches.lines.size() <= mostBranchesListed;
         ++branch)
        if (table.weightOf(table.branch(branch)) > 0)
            addImpurity(branchText(subject.tests[branch], subject.schema), table.branch(branch));
    lines.push_back({"after", fmt::format("{} = {}", terms, figure(after))});

    const double all = branches.known + branches.missing;
    const double gain = branches.known / all * (before - after);
    std::string difference = figure(before) + " − " + figure(after);
    if (branches.missing > 0)
        difference =
            fmt::format("{}/{} known × ({})", weightText(branches.known), weightText(all), difference);
    lines.push_back({"gain", difference + " = " + figure(gain)});
    return gain;
}

double addInformationLines(Lines &lines, const Subject &ranked)
{
    const double gain = addGainLines(lines, ranked, "info", entropy, " bits");
    const Candidate &candidate = ranked.candidate;
    if (candidate.charge == 0)
        return gain;
    const Branches branches(ranked.table);
    if (candidate.found) {
        lines.push_back({"less its terms", fmt::format("{} − {} = {}", figure(gain), figure(candidate.charge),
                                                       figure(candidate.gain))});
        return candidate.gain;
    }
    lines.push_back(
        {"less the cut", fmt::format("{} − log₂({} cuts)/{} = {}", figure(gain), candidate.cutCount,
                                     weightText(branches.known + branches.missing), figure(candidate.gain))});
    return candidate.gain;
}

void addRatioLines(Lines &lines, const Subject &ranked)
{
    const double gain = addInformationLines(lines, ranked);
    if (ranked.candidate.verdict == Verdict::NotWorthItsCut)
        return;
    Branches branches(ranked.table);
    if (branches.missing > 0)
        branches.weights.push_back(branches.missing);
    const std::string information = figure(splitInformation(ranked.table));
    lines.push_back({"split info", fmt::format("info({}) = {}", listText(branches.weights), information)});
    lines.push_back({"gain ratio",
                     fmt::format("{} / {} = {}", figure(gain), information, figure(ranked.candidate.score))});
}

void addMarshallLines(Lines &lines, const Subject &ranked)
{
    const double gain = addInformationLines(lines, ranked);
    const Branches branches(ranked.table);
    const std::string factor = figure(marshallFactor(ranked.table));
    const std::string terms = joinShortened(branches.weights, " × ", [&](double weight) {
        return fmt::format("({} × {})", branches.weights.size(), branches.shareText(weight));
    });
    lines.push_back({"factor", terms + " = " + factor});
    lines.push_back(
        {"corrected", fmt::format("{} × {} = {}", figure(gain), factor, figure(ranked.candidate.score))});
}

void addChiSquaredLines(Lines &lines, const Subject &ranked)
{
    const Branches branches(ranked.table);
    std::vector<std::pair<double, double>> cells;
    for (std::size_t branch = 0; branch < branches.lines.size(); ++branch)
        for (std::size_t slot = 0; slot < branches.totals.size(); ++slot)
            if (branches.totals[slot] > 0)
                cells.emplace_back(branches.lines[branch][slot],
                                   branches.weights[branch] * branches.totals[slot] / branches.known);
    const std::string terms = joinShortened(cells, " + ", [](const std::pair<double, double> &cell) {
        return fmt::format("({0} − {1})²/{1}", weightText(cell.first), weightText(cell.second));
    });
    lines.push_back({"expected", "branch total × class total / " + weightText(branches.known)});
    lines.push_back({"χ²", terms + " = " + figure(ranked.candidate.score)});
}

void addVarianceLines(Lines &lines, const Subject &ranked, const SplitRanking &ranking)
{
    const Branches branches(ranked.table);
    const double variance = ranking.spread.deviation * ranking.spread.deviation;
    const std::string removed = readableText(ranked.candidate.score * variance);
    const std::string terms = joinShortened(branches.lines, " + ", [&](Slots line) {
        return fmt::format("{}/{} × ({} − {})²", weightText(ranked.table.weightOf(line)),
                           weightText(branches.known + branches.missing), readableText(meanOf(line, ranking)),
                           readableText(meanOf(branches.totals, ranking)));
    });
    lines.push_back({"variance", readableText(variance)});
    lines.push_back({"removed", terms + " = " + removed});
    lines.push_back({"as a share", fmt::format("{} / {} = {}", removed, readableText(variance),
                                               figure(ranked.candidate.score))});
}

} // namespace

std::string figureText(double value)
{
    if (std::abs(value) < 1e-12)
        return "0";
    const std::string size = std::abs(value) < 0.01 ? fmt::format("{:.2g}", std::abs(value))
                                                    : fmt::format("{:.3f}", std::abs(value));
    return value < 0 ? "−" + size : size;
}

std::string testText(const RankedSplit &ranked, const Schema &schema)
{
    const bool isOneTest = ranked.split && (ranked.candidate.below != missingCode || ranked.candidate.found);
    return isOneTest ? conditionText(ranked.split->branches().front(), schema, Symbols::Typeset)
                     : schema[ranked.candidate.column].name;
}

std::vector<WorkingLine> workingOf(const RankedSplit &split, const SplitRanking &ranking,
                                   const Schema &schema)
{
    Lines lines;
    if (!split.split || Branches(split.table).known <= 0)
        return lines;
    if (!split.curve.nearCut.empty())
        addSortedLine(lines, split, schema);
    const Subject ranked{split.candidate, split.table, split.split->branches(), schema};
    switch (ranking.rules.measure) {
    case Measure::InformationGain:
        addInformationLines(lines, ranked);
        break;
    case Measure::GainRatio:
        addRatioLines(lines, ranked);
        break;
    case Measure::Gini:
        addGainLines(lines, ranked, "gini", giniImpurity);
        break;
    case Measure::Misclassification:
        addErrorLine(lines, ranked.table);
        addGainLines(lines, ranked, "error", errorRate);
        break;
    case Measure::ChiSquared:
        addChiSquaredLines(lines, ranked);
        break;
    case Measure::GStatistic: {
        const double gain = addInformationLines(lines, ranked);
        const Branches branches(ranked.table);
        lines.push_back(
            {"G", fmt::format("2 × {} × ln 2 × {} = {}", weightText(branches.known + branches.missing),
                              figure(gain), figure(ranked.candidate.score))});
        break;
    }
    case Measure::Marshall:
        addMarshallLines(lines, ranked);
        break;
    case Measure::Variance:
        addVarianceLines(lines, ranked, ranking);
        break;
    case Measure::RootOfVariance: {
        const Branches branches(split.table);
        const std::string terms = joinShortened(branches.lines, " − ", [&](Slots line) {
            return branches.shareText(split.table.weightOf(line)) + " × " + figure(rootOfVariance(line));
        });
        lines.push_back({"spread", "the fifth root of the variance, beside that of all the rows here"});
        lines.push_back({"removed", "1 − " + terms + " = " + figure(split.candidate.score)});
        break;
    }
    case Measure::BoostingGain:
        lines.push_back({"fall in Z", "Σ (√(W₊ + 1) − √(W₋ + 1))² = " + figure(split.candidate.score)});
        break;
    case Measure::BayesErrorsSaved: {
        const std::string before = weightText(split.candidate.gain + split.candidate.charge);
        lines.push_back({"errors here", before + ", by naive Bayes in 5 folds"});
        lines.push_back({"in the branches", weightText(split.candidate.charge)});
        lines.push_back({"saved", fmt::format("{} / {} = {}", weightText(split.candidate.gain), before,
                                              figure(split.candidate.score))});
        break;
    }
    }
    return lines;
}

double meanOf(std::span<const double> line, const SplitRanking &ranking)
{
    const double weight = line[ContingencyTable::weightSlot];
    return weight > 0
               ? ranking.spread.value + ranking.spread.deviation * line[ContingencyTable::sumSlot] / weight
               : missingValue;
}

std::string_view explanationOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::OneValue:
        return "All the rows here have the same value.";
    case Verdict::BranchesTooLight:
        return "No split on it leaves enough rows in two branches.";
    case Verdict::NotWorthItsCut:
        return "Its gain does not pay for choosing among so many cuts.";
    case Verdict::NoGain:
        return "It gains too little.";
    case Verdict::BelowAverageGain:
        return "Its gain is below the average, so its ratio does not count.";
    case Verdict::NotSignificant:
        return "By the χ² test, its branches differ no more than chance would make them.";
    case Verdict::Eligible:
    case Verdict::Chosen:
        break;
    }
    return {};
}

} // namespace coppice
