#include "core/export/code/formats.h"
#include "core/export/code/prediction_stages.h"
#include "core/support/errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace coppice {
namespace {

std::string sqlQuoted(std::string_view text, char quote)
{
    std::string result(1, quote);
    for (const char letter : text)
        result.append(letter == quote ? 2 : 1, letter);
    return result + quote;
}

/// In whole numbers, each of whose divisions is exact, since databases round them differently.
std::string sqlMilliseconds(const std::string &column)
{
    const auto part = [&](int first, int length, const char *type = "INTEGER") {
        return fmt::format("CAST('0' || SUBSTR(CAST({} AS VARCHAR(40)), {}, {}) AS {})", column, first,
                           length, type);
    };
    const auto whole = [](const std::string &number, int divisor) {
        return fmt::format("({0} - {0} % {1}) / {1}", number, divisor);
    };
    const std::string years =
        fmt::format("({} + CASE WHEN {} < 3 THEN 4799 ELSE 4800 END)", part(1, 4), part(6, 2));
    const std::string days = fmt::format(
        "365 * {} + {} - {} + {} + {} + {} - 2472633", years, whole(years, 4), whole(years, 100),
        whole(years, 400), whole(fmt::format("(153 * (({} + 9) % 12) + 2)", part(6, 2)), 5), part(9, 2));
    return fmt::format("CASE WHEN {} IS NOT NULL AND CAST({} AS VARCHAR(40)) LIKE '____-__-__%' THEN "
                       "((CAST({} AS DOUBLE PRECISION) * 24 + {}) * 60 + {}) * 60000 + ROUND(1000 * {}) END",
                       column, column, days, part(12, 2), part(15, 2), part(18, 6, "DOUBLE PRECISION"));
}

class SqlWriter {
public:
    using Op = Expression::Op;

    std::string text;

    void write(const Expression &own, bool isTop = false)
    {
        static const std::map<Op, std::string_view> signs{
            {Op::All, " AND "},   {Op::Any, " OR "},       {Op::Less, " < "},          {Op::AtMost, " <= "},
            {Op::Greater, " > "}, {Op::AtLeast, " >= "},   {Op::Equal, " = "},         {Op::Sum, " + "},
            {Op::Product, " * "}, {Op::Difference, " - "}, {Op::Quotient, " * 1.0 / "}};
        if (own.parts.empty()) {
            text += leafText(own);
        } else if (own.op == Op::Cases) {
            writeCases(own.parts, isTop);
        } else if (signs.contains(own.op)) {
            const bool compares = own.op >= Op::Less && own.op <= Op::Equal;
            text += compares ? "" : "(";
            writeChain(own.parts, isTop && own.op == Op::Sum ? "\n      + " : signs.at(own.op));
            text += compares ? "" : ")";
        } else {
            writeCheck(own);
        }
    }

private:
    static std::string leafText(const Expression &own)
    {
        switch (own.op) {
        case Op::Number: {
            // SQLite misreads some numbers in their shortest form.
            const std::string digits = fmt::format("{:.17g}", own.number);
            return own.number < 0 ? "(" + digits + ")" : digits;
        }
        case Op::Text:
            return sqlQuoted(own.text, '\'');
        case Op::Field:
            return sqlQuoted(own.text, '"');
        case Op::Column:
            return columnText(own);
        case Op::All:
            return "1 = 1";
        case Op::Any:
            return "1 = 0";
        default:
            return "NULL";
        }
    }

    /// With the table's name, without which SQLite would take a column that is not there for a text.
    static std::string columnText(const Expression &own)
    {
        const std::string column = "given." + sqlQuoted(own.text, '"');
        const auto type = static_cast<ColumnType>(own.number);
        if (type == ColumnType::Date)
            return sqlMilliseconds(column);
        // A word, such as NA, is missing. SQLite would cast it to 0.
        if (type == ColumnType::Numeric)
            return fmt::format(
                "CAST(CASE WHEN SUBSTR(LTRIM(CAST({0} AS VARCHAR(40)), ' +-.'), 1, 1) BETWEEN '0' AND '9' "
                "THEN {0} END AS DOUBLE PRECISION)",
                column);
        return fmt::format("CAST({} AS VARCHAR(4000))", column);
    }

    /// Long chains are bracketed, since databases limit the depth of an expression.
    void writeChain(std::span<const Expression> parts, std::string_view sign)
    {
        constexpr std::size_t longest = 40;
        const std::size_t stride = (parts.size() + longest - 1) / longest;
        for (std::size_t first = 0; first < parts.size(); first += stride) {
            text += first > 0 ? sign : "";
            if (stride == 1) {
                write(parts[first]);
                continue;
            }
            text += '(';
            writeChain(parts.subspan(first, std::min(stride, parts.size() - first)), sign);
            text += ')';
        }
    }

    void writeCases(std::span<const Expression> parts, bool isTop)
    {
        const char *gap = isTop && parts.size() > 3 ? "\n        " : " ";
        text += "CASE";
        for (; parts.size() > 1; parts = parts.subspan(2)) {
            text.append(gap).append("WHEN ");
            write(parts[0]);
            text += " THEN ";
            write(parts[1]);
        }
        if (parts.front().op != Op::Null) {
            text.append(gap).append("ELSE ");
            write(parts.front());
        }
        text += " END";
    }

    void writeCheck(const Expression &own)
    {
        text += own.op == Op::Lower ? "LOWER(" : "";
        write(own.parts.front());
        if (own.op == Op::IsMissing || own.op == Op::IsKnown) {
            text += own.op == Op::IsMissing ? " IS NULL" : " IS NOT NULL";
            return;
        }
        for (std::size_t part = 1; part < own.parts.size(); ++part) {
            const char *opening = own.op == Op::Among ? " IN (" : " NOT IN (";
            text += part == 1 ? opening : ", ";
            write(own.parts[part]);
        }
        text += ')';
    }
};

} // namespace

std::string sqlOf(const Model &model, const std::string &table)
{
    constexpr std::size_t mostColumns = 1990;
    const RowExpressions row(model, true);
    std::vector<Stage> stages = predictionStages(model, row, "SQL");
    stages.insert(stages.begin(), row.values());
    if (row.values().size() + (stages.size() > 2 ? stages[1].size() : 0) + model.answerSize() > mostColumns)
        throw Error("This model needs more columns than a query can have. Python and C can express it.");

    // Numbering the rows keeps their order, and keeps each stage from being copied into every use of it.
    const auto positionIn = [&](std::size_t stage) {
        return sqlQuoted(row.unusedName(fmt::format("position_{}", stage + 1)), '"');
    };
    SqlWriter writer;
    writer.text = "SELECT ";
    writer.write(stages.back().front().value, true);
    writer.text += " AS predicted\n";
    for (std::size_t stage = stages.size() - 1; stage-- > 0;) {
        writer.text += fmt::format("FROM (SELECT {}ROW_NUMBER() OVER () AS {}",
                                   stage > 0 ? fmt::format("stage_{}.*, ", stage) : "", positionIn(stage));
        for (const Definition &definition : stages[stage]) {
            writer.text += ",\n    ";
            writer.write(definition.value, true);
            writer.text += " AS " + sqlQuoted(definition.name, '"');
        }
        writer.text += '\n';
    }
    const bool isPlain =
        !table.empty() &&
        table.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.") ==
            std::string::npos;
    writer.text += "FROM " + (isPlain ? table : sqlQuoted(table, '"')) + " AS given";
    for (std::size_t stage = 1; stage < stages.size(); ++stage)
        writer.text += fmt::format(") AS stage_{}", stage);
    return writer.text + "\nORDER BY " + positionIn(0) + "\n";
}

} // namespace coppice
