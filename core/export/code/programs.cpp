// Python and C: a model's tables, filled into a program that runs them.

#include "core/export/code/flat_model.h"
#include "core/export/code/formats.h"
#include "core/export/model_text.h"
#include "core/model/wording.h"
#include "core/support/overloaded.h"

#include <fmt/format.h>
#include <runtimes.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace coppice {
namespace {

struct Language {
    std::string_view lineBrackets;
    std::string_view infinity;
    std::string_view notANumber;
    bool escapesAllBytes; ///< Otherwise a text is left in UTF-8.
};

constexpr Language pythonLanguage{"()", "math.inf", "math.nan", false};
constexpr Language cLanguage{"{}", "HUGE_VAL", "NAN", true};

std::string literalOf(const FlatModel::Cell &cell, const Language &language)
{
    const auto ofNumber = [&](double number) {
        if (!std::isfinite(number))
            return fmt::format("{}{}", number < 0 ? "-" : "",
                               isMissing(number) ? language.notANumber : language.infinity);
        const std::string digits = fmt::format("{}", number);
        return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
    };
    const auto ofText = [&](const std::string &text) {
        std::string literal = "\"";
        for (const char letter : text) {
            const auto byte = static_cast<unsigned char>(letter);
            const bool isPlain = byte >= ' ' && letter != '"' && letter != '\\' &&
                                 (!language.escapesAllBytes || (letter != '?' && byte <= '~'));
            literal += isPlain ? std::string(1, letter) : fmt::format("\\{:03o}", byte);
        }
        return literal + '"';
    };
    return std::visit(Overloaded{[](std::int64_t whole) { return std::to_string(whole); }, ofNumber, ofText},
                      cell);
}

std::string literalOf(std::span<const FlatModel::Line> lines, const Language &language)
{
    constexpr std::size_t width = 100;
    std::string text;
    std::size_t used = width;
    for (const FlatModel::Line &line : lines) {
        std::string own;
        for (const FlatModel::Cell &cell : line)
            own += (own.empty() ? "" : ", ") + literalOf(cell, language);
        if (line.size() > 1)
            own = fmt::format("{}{}{}", language.lineBrackets.front(), own, language.lineBrackets.back());
        const bool breaks = used + own.size() > width;
        text += (breaks ? "\n    " : " ") + own + ",";
        used = (breaks ? 0 : used) + own.size() + 2;
    }
    return text + "\n";
}

/// The model in words, if it is short, with nothing in it that could end a comment.
std::string commentOn(const Model &model, std::string_view margin)
{
    constexpr std::size_t longestListed = 150;
    std::string text =
        "Exported by Coppice " COPPICE_VERSION ". It needs nothing but its language's own library.\n\n";
    text += model.size() <= longestListed ? modelText(model)
                                          : titleOf(model, model.learner()) + ", " + sizeText(model) + "\n";
    std::string comment;
    for (char before = '\n'; const char letter : text) {
        comment += before == '\n' ? margin.substr(0, margin.size() - (letter == '\n' ? 1 : 0)) : "";
        const bool mayBeMisread = (before == '*' && letter == '/') || (before == '/' && letter == '*') ||
                                  (before == '?' && letter == '?') || (before == '\\' && letter == '\n');
        comment += mayBeMisread ? "." : "";
        comment += letter != '\n' && static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        before = letter;
    }
    return comment;
}

/// Puts each table in the place of the first `blank` after its declaration.
std::string filledIn(std::string_view runtime, const std::map<std::string, std::string> &tableAfter,
                     std::string_view blank)
{
    std::map<std::size_t, const std::string *> places;
    for (const auto &[declaration, table] : tableAfter)
        places[runtime.find(blank, runtime.find(declaration))] = &table;
    std::string program;
    std::size_t done = 0;
    for (const auto &[place, table] : places) {
        program.append(runtime.substr(done, place - done)).append(*table);
        done = place + blank.size();
    }
    return program.append(runtime.substr(done));
}

} // namespace

std::string pythonOf(const Model &model)
{
    std::map<std::string, std::string> tables;
    for (const FlatModel flat(model); const auto &[name, lines] : flat.tables) {
        std::string declaration = "\n" + name + ":";
        std::ranges::transform(declaration, declaration.begin(),
                               [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
        if (!lines.empty())
            tables[declaration] = "= [" + literalOf(lines, pythonLanguage) + "]";
    }
    return commentOn(model, "# ") + "\n" + filledIn(pythonRuntime, tables, "= []");
}

std::string cOf(const Model &model)
{
    const FlatModel flat(model);
    std::map<std::string, std::string> tables;
    for (const auto &[name, lines] : flat.tables)
        if (!lines.empty())
            tables[(name == "classes" || name == "columns" ? " coppice_" : " ") + name + "[] ="] =
                "{" + literalOf(lines, cLanguage) + "}";
    const auto sizeOf = [&](const char *name) { return std::to_string(flat.tables.at(name).size()); };
    const std::string sized = filledIn(cRuntime,
                                       {{"COPPICE_COLUMNS", "= " + sizeOf("columns")},
                                        {"COPPICE_CLASSES", "= " + sizeOf("classes")},
                                        {"FILTER_COUNT", "= " + sizeOf("filters")},
                                        {"MISSING_COUNT", "= " + sizeOf("missing_numbers")}},
                                       "= 0");
    return "/*\n" + commentOn(model, " * ") + " */\n\n" + filledIn(sized, tables, "{0}");
}

} // namespace coppice
