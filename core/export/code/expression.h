#pragma once

#include "core/model/model.h"

#include <map>
#include <set>

namespace coppice {

/// Arithmetic on a row, for the formats that have no loops. A comparison with a missing value is false, and
/// nothing is ever negated, so that the formats' own ways with unknowns make no difference.
struct Expression {
    enum class Op : std::uint8_t {
        Number,
        Text,
        Null,
        Column, ///< Of the input, by its name; `number` is its ColumnType. A date is in milliseconds since
                ///< 1970.
        Field,  ///< One that an earlier stage defines.
        Lower,
        IsMissing,
        IsKnown,
        All,
        Any,
        Less,
        AtMost,
        Greater,
        AtLeast,
        Equal,
        Among,
        NotAmong, ///< The first part, and the rest.
        Sum,
        Product,
        Difference,
        Quotient,
        Cases, ///< A test and its value in turn, and last the value if no test holds.
    };

    Op op = Op::Null;
    std::vector<Expression> parts;
    double number = 0;
    std::string text;

    bool isNumber(double value) const { return op == Op::Number && number == value; }
};

Expression numberOf(double number);
Expression textOf(std::string text);
Expression fieldOf(std::string name);
Expression combined(Expression::Op op, Expression first, Expression second);
/// Leaves out the zeros of a sum, the ones of a product, and the brackets round a single part.
Expression combined(Expression::Op op, std::vector<Expression> parts);

/// Named values, each of which may use the input and the stages before.
struct Definition {
    std::string name;
    bool isText = false;
    Expression value;
};
using Stage = std::vector<Definition>;

/// Writes a model's conditions in terms of the columns as its filters leave them.
class RowExpressions {
public:
    /// Unless it `cleans`, the format itself makes unseen labels and marks into missing values.
    RowExpressions(const Model &model, bool cleans);

    const Schema &schema() const { return m_schema; }
    /// Defines each column that the model uses.
    const Stage &values() const { return m_values; }
    Expression valueOf(ColumnIndex column) const { return fieldOf(m_names.at(column)); }
    /// One that no column has.
    std::string unusedName(std::string name) const;

    Expression holds(const Condition &condition) const;

    Expression isUnknown(const Condition &condition) const;
    Expression sumOf(const LinearSum &sum) const;

private:
    Expression insideness(ColumnIndex xColumn, const InRegion &region) const;

    const Schema &m_schema;
    Stage m_values;
    std::map<ColumnIndex, std::string> m_names;
    std::set<std::string> m_taken; ///< In lower case.
};

/// Those of a table's marks for a missing value that are numbers.
std::vector<double> missingNumbersOf(const Schema &schema);

} // namespace coppice
