#include "core/learners/phrases.h"

#include "core/data/schema.h"
#include "core/support/errors.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ranges>

namespace coppice {
namespace {

std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (const std::string_view piece = trimmed(text.substr(start, end - start)); !piece.empty())
            pieces.push_back(piece);
        start = end + 1;
    }
    return pieces;
}

double amountIn(std::string_view text, std::string_view what)
{
    constexpr double largest = 1e9;
    double amount = 0;
    const auto [end, problem] = std::from_chars(text.begin(), text.end(), amount);
    if (problem != std::errc() || end != text.end() || !(amount >= 0) || amount > largest)
        throw Error(fmt::format("A {} must be a number from 0 to a billion, not {}.", what, inQuotes(text)));
    return amount;
}

} // namespace

std::vector<double> readColumnWeights(std::string_view text, std::span<const std::string> names)
{
    std::vector<double> weights(names.size(), 1);
    // A name may hold a semicolon, so only one that follows a weight ends an entry.
    for (text = trimmed(text); !text.empty();) {
        const std::size_t end = std::min(text.find(';', text.find('=')), text.size());
        const std::size_t equals = text.rfind('=', end);
        if (equals == std::string_view::npos)
            throw Error(fmt::format("{} has no weight. Write the weights as in \"age=2; income=0.5\".",
                                    inQuotes(text)));
        weights[columnNamed(names, trimmed(text.substr(0, equals)))] =
            amountIn(trimmed(text.substr(equals + 1, end - equals - 1)), "weight");
        text = trimmed(text.substr(std::min(end + 1, text.size())));
    }
    return weights;
}

std::string columnWeightsText(std::span<const double> weights, std::span<const std::string> names)
{
    std::string text;
    for (std::size_t column = 0; column < weights.size(); ++column)
        if (weights[column] != 1)
            text += fmt::format("{}{}={}", text.empty() ? "" : "; ", names[column], weights[column]);
    return text;
}

std::vector<double> readCosts(std::string_view text, std::size_t classes)
{
    std::vector<double> costs;
    const std::vector<std::string_view> lines = piecesOf(text, "[;]");
    if (lines.empty()) {
        costs.assign(classes * classes, 1);
        for (std::size_t label = 0; label < classes; ++label)
            costs[label * classes + label] = 0;
    }
    for (const std::string_view line : lines) {
        const std::vector<std::string_view> cells = piecesOf(line, " ,\t");
        if (cells.size() != classes || lines.size() != classes)
            throw Error(fmt::format(
                "The class has {0} labels, so the costs need {0} lines of {0} numbers, and {1} is not that.",
                classes, inQuotes(text)));
        for (const std::string_view cell : cells)
            costs.push_back(amountIn(cell, "cost"));
    }
    return costs;
}

std::string costsText(std::span<const double> costs, std::size_t classes)
{
    std::vector<std::string> lines;
    for (; !costs.empty(); costs = costs.subspan(classes))
        lines.push_back(fmt::format("{}", fmt::join(costs.first(classes), " ")));
    return fmt::format("[{}]", fmt::join(lines, "; "));
}

} // namespace coppice
