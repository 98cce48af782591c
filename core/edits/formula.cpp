#include "core/edits/formula.h"

#include "core/data/dates.h"
#include "core/edits/label_edits.h"
#include "core/support/errors.h"
#include "core/support/text.h"

#include <fmt/format.h>
#include <muParser.h>

#include <deque>
#include <map>
#include <unordered_map>

namespace coppice {
namespace {

/// muparser knows only numbers, so each text stands in as an enormous one of its own. Their steps are not
/// round, so arithmetic on one does not land on another.
class TextNumbers {
public:
    double numberOf(const std::string &text)
    {
        const auto [entry, isNew] =
            m_numbers.try_emplace(text, first + static_cast<double>(m_texts.size()) * step);
        if (isNew)
            m_texts.push_back(text);
        return entry->second;
    }

    static bool cameFromText(double number) { return std::isfinite(number) && std::abs(number) > 1e250; }

    std::optional<LabelIndex> labelOf(double number) const
    {
        const double index = std::round((number - first) / step);
        if (index < 0 || index >= static_cast<double>(m_texts.size()) || first + index * step != number)
            return std::nullopt;
        return static_cast<LabelIndex>(index);
    }

    const std::vector<std::string> &texts() const { return m_texts; }

private:
    static constexpr double first = 1.2345678912345e280;
    static constexpr double step = 1.0987654321e268;

    std::unordered_map<std::string, double> m_numbers;
    std::vector<std::string> m_texts;
};

bool isNameByte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
}

template <int CivilTime::*Field>
double partOfDate(double days)
{
    return std::isfinite(days) ? toCivilTime(std::round(days * millisecondsPerDay)).*Field : missingValue;
}

class Formula {
public:
    Formula(const Dataset &data, std::string_view text) : m_data(data), m_rest(text)
    {
        m_parser.DefineFun("year", partOfDate<&CivilTime::year>);
        m_parser.DefineFun("month", partOfDate<&CivilTime::month>);
        m_parser.DefineFun("day", partOfDate<&CivilTime::day>);
        m_parser.DefineFun("hour", partOfDate<&CivilTime::hour>);
        m_parser.DefineFun(
            "weekday",
            +[](double days) { return std::floor(days + 3) - 7 * std::floor((days + 3) / 7) + 1; });
        m_parser.DefineFun("floor", +[](double x) { return std::floor(x); });
        m_parser.DefineFun("ceil", +[](double x) { return std::ceil(x); });
        m_parser.DefineFun("round", +[](double x) { return std::round(x); });
        m_parser.DefineFun("mod", +[](double x, double by) { return x - by * std::floor(x / by); });
        m_parser.EnableOptimizer(false); // It reorders arithmetic, which changes the last digits.
        std::string translated;
        while (!m_rest.empty())
            translated += takeToken();
        m_parser.SetExpr(translated);
        m_parser.Eval();
        if (m_parser.GetNumResults() != 1)
            throw Error("The formula has a comma outside a function. Write decimals with a point.");
    }

    double valueAt(RowIndex row)
    {
        for (auto &[column, input] : m_inputs) {
            const double cell = m_data.cell(row, column);
            if (isMissing(cell) && !input.isTested)
                return missingValue;
            input.missing = isMissing(cell) ? 1 : 0;
            input.value = input.numberOfLabel.empty() || isMissing(cell)
                              ? cell / input.unit
                              : input.numberOfLabel[static_cast<LabelIndex>(cell)];
        }
        return m_parser.Eval();
    }

    const TextNumbers &texts() const { return m_texts; }

private:
    struct Input {
        double value = 0;
        double missing = 0;
        double unit = 1;
        bool isTested = false;
        std::vector<double> numberOfLabel;
    };

    std::string take(std::size_t length)
    {
        std::string taken(m_rest.substr(0, length));
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    /// What stands between the first character and `closer`, which stands for itself when doubled.
    std::string takeEnclosed(char closer)
    {
        std::string text;
        for (take(1); !m_rest.empty(); text += take(1))
            if (m_rest.front() == closer && (take(1), !m_rest.starts_with(closer)))
                return text;
        throw Error(fmt::format("The formula lacks a closing {}.", closer));
    }

    std::string takeName()
    {
        m_rest = trimmed(m_rest);
        if (m_rest.starts_with('['))
            return takeEnclosed(']');
        return take(static_cast<std::size_t>(std::ranges::find_if_not(m_rest, isNameByte) - m_rest.begin()));
    }

    /// The next piece of the formula, in muparser's words.
    std::string takeToken()
    {
        const char first = m_rest.front();
        if (first == '"') {
            const std::string name = fmt::format("text{}", m_rest.size());
            m_parser.DefineVar(name, &m_literals.emplace_back(m_texts.numberOf(takeEnclosed('"'))));
            return " " + name + " ";
        }
        if ((first >= '0' && first <= '9') || first == '.')
            return take(m_rest.find_first_not_of("0123456789.eE"));
        if (first == '[' || isNameByte(first))
            return takeWord();
        for (const std::string_view sign : {"<=", ">=", "==", "!="})
            if (m_rest.starts_with(sign))
                return take(2);
        // A lone = would assign, and <> is how spreadsheets write !=.
        if (m_rest.starts_with("<>"))
            return take(2).assign("!=");
        return first == '=' ? take(1).assign("==") : take(1);
    }

    std::string takeWord()
    {
        const bool isBracketed = m_rest.starts_with('[');
        std::string word = takeName();
        if (isBracketed)
            return variableFor(word, false);
        if (word == "and" || word == "or")
            return word == "and" ? " && " : " || ";
        if (!trimmed(m_rest).starts_with('('))
            return variableFor(word, false);
        m_rest = trimmed(m_rest);
        if (word == "missing")
            return take(1).append(variableFor(takeName(), true));
        if (!m_parser.GetFunDef().contains(word) || word == "rnd")
            throw Error(fmt::format("There is no function {}.", inQuotes(word)));
        return word;
    }

    std::string variableFor(const std::string &name, bool testsMissing)
    {
        const ColumnIndex column = columnNamed(m_data.schema().names(), name);
        const Attribute &attribute = m_data.schema()[column];
        const auto [entry, isNew] = m_inputs.try_emplace(column);
        Input &input = entry->second;
        if (isNew) {
            input.unit = attribute.type == ColumnType::Date ? millisecondsPerDay : 1;
            attribute.labels.forEach(
                [&](const Label &label) { input.numberOfLabel.push_back(m_texts.numberOf(label.text)); });
        }
        input.isTested = input.isTested || testsMissing;
        const std::string variable = fmt::format("{}{}", testsMissing ? "lacks" : "column", column);
        m_parser.DefineVar(variable, testsMissing ? &input.missing : &input.value);
        return " " + variable + " ";
    }

    const Dataset &m_data;
    std::string_view m_rest;
    mu::Parser m_parser;
    std::map<ColumnIndex, Input> m_inputs;
    std::deque<double> m_literals;
    TextNumbers m_texts;
};

std::string explain(const mu::ParserError &error)
{
    switch (error.GetCode()) {
    case mu::ecUNEXPECTED_EOF:
    case mu::ecEMPTY_EXPRESSION:
        return "The formula is not finished.";
    case mu::ecMISSING_PARENS:
    case mu::ecUNEXPECTED_PARENS:
        return "The formula's brackets do not match.";
    case mu::ecTOO_MANY_PARAMS:
    case mu::ecTOO_FEW_PARAMS:
        return fmt::format("{} is given the wrong number of values.", inQuotes(error.GetToken()));
    case mu::ecMISSING_ELSE_CLAUSE:
    case mu::ecMISPLACED_COLON:
        return "A choice is written as: test ? value : other value.";
    case mu::ecUNEXPECTED_VAR:
    case mu::ecUNEXPECTED_VAL:
        return "Two values stand side by side, with no sign between them.";
    default:
        return fmt::format("The formula cannot be read at {}.",
                           inQuotes(trimmed(error.GetToken()).substr(0, 1)));
    }
}

ComputedColumn columnOfTexts(std::vector<double> cells, const TextNumbers &texts, std::size_t missing)
{
    for (double &cell : cells) {
        const auto label = isMissing(cell) ? missingLabel : texts.labelOf(cell);
        if (!label)
            throw Error(
                TextNumbers::cameFromText(cell)
                    ? "The formula does arithmetic on labels. Compare them instead, as in colour == \"red\"."
                    : "The formula gives numbers for some rows and texts for others.");
        cell = label == missingLabel || texts.texts()[*label].empty() ? missingValue : *label;
    }
    Dataset::Parts parts{.schema = {{{.type = ColumnType::Nominal, .labels = makeLabels(texts.texts())}}},
                         .columns = {Column::ofCells(std::move(cells), true)}};
    dropUnusedLabels(parts, 0);
    return {parts.schema[0], parts.columns[0], missing};
}

} // namespace

ComputedColumn computeColumn(const Dataset &data, std::string_view formula, RowIndex rows, const Task &task)
{
    try {
        Formula parsed(data, trimmed(formula));
        std::vector<double> cells(rows);
        std::size_t missing = 0;
        for (RowIndex row = 0; row < rows; ++row) {
            if (row % 16384 == 0)
                task.report(static_cast<double>(row) / rows);
            const double value = parsed.valueAt(row);
            cells[row] = std::isfinite(value) ? value : missingValue;
            missing += std::isfinite(value) ? 0 : 1;
        }
        if (!parsed.texts().texts().empty() && std::ranges::any_of(cells, TextNumbers::cameFromText))
            return columnOfTexts(std::move(cells), parsed.texts(), missing);
        return {{}, Column::ofCells(std::move(cells), false), missing};
    } catch (const mu::ParserError &error) {
        throw Error(explain(error));
    }
}

std::string formulaName(const std::string &name)
{
    if (!name.empty() && std::ranges::all_of(name, isNameByte) &&
        (name.front() < '0' || name.front() > '9') && name != "and" && name != "or")
        return name;
    std::string bracketed = "[";
    for (const char byte : name)
        bracketed.append(byte == ']' ? 2 : 1, byte);
    return bracketed + "]";
}

} // namespace coppice
