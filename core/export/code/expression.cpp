#include "core/export/code/expression.h"

#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

namespace coppice {
namespace {

using Op = Expression::Op;

Expression checkOf(Op op, Expression value)
{
    return {op, {std::move(value)}};
}

Expression among(Op op, Expression value, const Attribute &attribute, std::span<const LabelIndex> labels)
{
    if (labels.empty())
        return op == Op::Among ? Expression{Op::Any} : checkOf(Op::IsKnown, std::move(value));
    Expression test = checkOf(op, std::move(value));
    for (const LabelIndex label : labels)
        test.parts.push_back(textOf(attribute.label(label)));
    return test;
}

Expression inputOf(const Schema &schema, ColumnIndex column, bool cleans)
{
    const Attribute &attribute = schema[column];
    Expression input{Op::Column, {}, static_cast<double>(attribute.type), attribute.name};
    Expression cases{Op::Cases};
    if (attribute.hasLabels() && attribute.spelling.ignoresCase) {
        for (const std::string &label : textsOf(attribute.labels))
            cases.parts.insert(cases.parts.end(), {combined(Op::Equal, checkOf(Op::Lower, input),
                                                            checkOf(Op::Lower, textOf(label))),
                                                   textOf(label)});
    } else if (attribute.hasLabels() && cleans) {
        std::vector<LabelIndex> all(attribute.labels.size());
        std::iota(all.begin(), all.end(), 0);
        cases.parts = {among(Op::Among, input, attribute, all), input};
    } else if (const std::vector<double> marks = missingNumbersOf(schema);
               attribute.type == ColumnType::Numeric && cleans && !marks.empty()) {
        cases.parts = {checkOf(Op::NotAmong, input), input};
        std::ranges::transform(marks, std::back_inserter(cases.parts.front().parts), numberOf);
    }
    if (cases.parts.empty())
        return input;
    cases.parts.emplace_back();
    return cases;
}

Expression derived(const DerivedColumn::Rule &rule, const Expression &source, const Attribute &input,
                   const Attribute &output)
{
    const Expression isKnown = checkOf(Op::IsKnown, source);
    const auto orElse = [&](std::vector<Expression> cases, Expression last) {
        cases.insert(cases.end(), {isKnown, std::move(last), {}});
        return Expression{Op::Cases, std::move(cases)};
    };
    return std::visit(
        Overloaded{[&](const DerivedColumn::Copied &) { return source; },
                   [&](const DerivedColumn::Binned &bins) {
                       std::vector<Expression> cases;
                       for (LabelIndex bin = 0; bin < bins.thresholds.size(); ++bin)
                           cases.insert(cases.end(),
                                        {combined(Op::AtMost, source, numberOf(bins.thresholds[bin].value)),
                                         textOf(output.label(bin))});
                       return orElse(std::move(cases),
                                     textOf(output.label(static_cast<LabelIndex>(bins.thresholds.size()))));
                   },
                   [&](const DerivedColumn::Grouped &group) {
                       return orElse({among(Op::Among, source, input, group.kept), source},
                                     textOf(output.label(static_cast<LabelIndex>(group.kept.size()))));
                   },
                   [&](const DerivedColumn::Filled &filling) {
                       return Expression{
                           Op::Cases,
                           {isKnown, source,
                            input.hasLabels() ? textOf(input.textOf(filling.cell)) : numberOf(filling.cell)}};
                   },
                   [&](const DerivedColumn::Rescaled &scale) {
                       const double length = scale.one / 2 - scale.zero / 2;
                       return length == 0 ? orElse({}, numberOf(0))
                                          : combined(Op::Quotient,
                                                     combined(Op::Difference,
                                                              combined(Op::Quotient, source, numberOf(2)),
                                                              numberOf(scale.zero / 2)),
                                                     numberOf(length));
                   },
                   [&](const DerivedColumn::Indicated &one) {
                       return orElse({among(Op::Among, source, input, std::array{one.label}), numberOf(1)},
                                     numberOf(0));
                   }},
        rule);
}

Expression within(const Expression &value, const InRange &range, bool negated)
{
    std::vector<Expression> bounds;
    if (const auto &lower = range.lower)
        bounds.push_back(combined(std::array{Op::Greater, Op::AtLeast, Op::AtMost, Op::Less}.at(
                                      (negated ? 2 : 0) + (lower->inclusive ? 1 : 0)),
                                  value, numberOf(lower->threshold.value)));
    if (const auto &upper = range.upper)
        bounds.push_back(combined(std::array{Op::Less, Op::AtMost, Op::AtLeast, Op::Greater}.at(
                                      (negated ? 2 : 0) + (upper->inclusive ? 1 : 0)),
                                  value, numberOf(upper->threshold.value)));
    return bounds.empty() && !negated ? checkOf(Op::IsKnown, value)
                                      : combined(negated ? Op::Any : Op::All, std::move(bounds));
}

} // namespace

Expression numberOf(double number)
{
    return {Op::Number, {}, number};
}
Expression textOf(std::string text)
{
    return {Op::Text, {}, 0, std::move(text)};
}
Expression fieldOf(std::string name)
{
    return {Op::Field, {}, 0, std::move(name)};
}

Expression combined(Op op, Expression first, Expression second)
{
    std::vector<Expression> parts;
    parts.push_back(std::move(first));
    parts.push_back(std::move(second));
    return combined(op, std::move(parts));
}

Expression combined(Op op, std::vector<Expression> parts)
{
    if (op == Op::Product &&
        std::ranges::any_of(parts, [](const Expression &part) { return part.isNumber(0); }))
        return numberOf(0);
    if (op == Op::Sum || op == Op::Product) {
        const double idle = op == Op::Sum ? 0 : 1;
        std::erase_if(parts, [idle](const Expression &part) { return part.isNumber(idle); });
        if (parts.empty())
            return numberOf(idle);
    }
    if (op == Op::All || op == Op::Any)
        std::erase_if(parts, [op](const Expression &part) { return part.op == op && part.parts.empty(); });
    return parts.size() == 1 ? std::move(parts.front()) : Expression{op, std::move(parts)};
}

std::vector<double> missingNumbersOf(const Schema &schema)
{
    std::vector<double> numbers;
    for (const std::string &mark : schema.missingMarks) {
        double number = 0;
        if (const auto [end, problem] = std::from_chars(mark.data(), mark.data() + mark.size(), number);
            problem == std::errc() && end == mark.data() + mark.size() && std::isfinite(number))
            numbers.push_back(number);
    }
    return numbers;
}

RowExpressions::RowExpressions(const Model &model, bool cleans) : m_schema(model.schema())
{
    Schema schema = model.inputSchema();
    std::map<ColumnIndex, Expression> values;
    for (const ColumnIndex column : model.usedColumns())
        values[column] = inputOf(schema, column, cleans);
    for (const std::string &name : schema.names())
        m_taken.insert(lowerCase(name));
    for (const FittedFilter &filter : model.filters()) {
        if (filter.columns.empty())
            continue;
        const Schema input = std::exchange(schema, filter.applyTo(schema));
        const std::map<ColumnIndex, Expression> sources = std::exchange(values, {});
        for (ColumnIndex column = 0; column < filter.columns.size(); ++column)
            if (const auto &[source, rule] = filter.columns[column]; sources.contains(source))
                values[column] = derived(rule, sources.at(source), input[source], schema[column]);
    }
    std::set<ColumnIndex> used;
    addUsedColumns(model.body(), used);
    for (const ColumnIndex column : used) {
        const bool isAsGiven = values[column].op == Op::Column && schema[column].type != ColumnType::Date;
        m_names[column] = isAsGiven ? values[column].text : unusedName(schema[column].name);
        m_taken.insert(lowerCase(m_names[column]));
        m_values.push_back({m_names[column], schema[column].hasLabels(), std::move(values[column])});
    }
}

std::string RowExpressions::unusedName(std::string name) const
{
    while (m_taken.contains(lowerCase(name)))
        name += '_';
    return name;
}

/// 1 or 0, for known values.
Expression RowExpressions::insideness(ColumnIndex xColumn, const InRegion &region) const
{
    const Expression x = valueOf(xColumn);
    const Expression y = valueOf(region.yColumn);
    const auto less = [](const Expression &value, double amount) {
        return combined(Op::Difference, value, numberOf(amount));
    };
    const auto against = [](Op op, Expression value) { return combined(op, std::move(value), numberOf(0)); };
    const auto sideOf = [&](const InRegion::Corner &from, const InRegion::Corner &to) {
        return combined(Op::Difference, combined(Op::Product, numberOf(to.x - from.x), less(y, from.y)),
                        combined(Op::Product, numberOf(to.y - from.y), less(x, from.x)));
    };
    if (region.corners.size() == 2)
        return {
            Op::Cases,
            {against(Op::AtLeast, sideOf(region.corners[0], region.corners[1])), numberOf(1), numberOf(0)}};
    std::vector<Expression> inside;
    std::vector<Expression> flips;
    for (const InRegion::Corner *from = &region.corners.back(); const InRegion::Corner &to : region.corners) {
        const Expression side = sideOf(*from, to);
        inside.push_back({Op::All,
                          {against(Op::Equal, side),
                           against(Op::AtMost, combined(Op::Product, less(x, from->x), less(x, to.x))),
                           against(Op::AtMost, combined(Op::Product, less(y, from->y), less(y, to.y)))}});
        const Expression crosses{Op::All,
                                 {combined(Op::AtLeast, y, numberOf(std::min(from->y, to.y))),
                                  combined(Op::Less, y, numberOf(std::max(from->y, to.y))),
                                  against(to.y > from->y ? Op::Greater : Op::AtMost, side)}};
        flips.push_back({Op::Cases, {crosses, numberOf(-1), numberOf(1)}});
        from = &to;
    }
    inside.push_back(against(Op::Less, combined(Op::Product, std::move(flips))));
    return {Op::Cases, {combined(Op::Any, std::move(inside)), numberOf(1), numberOf(0)}};
}

Expression RowExpressions::holds(const Condition &condition) const
{
    const bool negated = condition.negated;
    const Expression value = valueOf(condition.column);
    return std::visit(
        Overloaded{[&](const InRange &range) { return within(value, range, negated); },
                   [&](const AmongLabels &set) {
                       return among(negated ? Op::NotAmong : Op::Among, value, m_schema[condition.column],
                                    set.labels);
                   },
                   [&](const IsMissing &) { return checkOf(negated ? Op::IsKnown : Op::IsMissing, value); },
                   [&](const InRegion &region) {
                       return Expression{Op::All,
                                         {checkOf(Op::IsKnown, value),
                                          checkOf(Op::IsKnown, valueOf(region.yColumn)),
                                          combined(Op::Equal, insideness(condition.column, region),
                                                   numberOf(negated ? 0 : 1))}};
                   },
                   [&](const BelowPlane &plane) {
                       return combined(negated ? Op::Greater : Op::AtMost, sumOf(plane.sum), numberOf(0));
                   }},
        condition.test);
}

Expression RowExpressions::isUnknown(const Condition &condition) const
{
    std::vector<Expression> gaps;
    if (condition.plane() == nullptr && !std::holds_alternative<IsMissing>(condition.test))
        for (const ColumnIndex column : condition.columns())
            gaps.push_back(checkOf(Op::IsMissing, valueOf(column)));
    return combined(Op::Any, std::move(gaps));
}

Expression RowExpressions::sumOf(const LinearSum &sum) const
{
    std::vector<Expression> addends{numberOf(sum.constant)};
    for (const auto &[feature, coefficient] : sum.addends) {
        const Expression value = valueOf(feature.column);
        Expression cases{Op::Cases, {checkOf(Op::IsMissing, value), numberOf(feature.ifMissing), value}};
        if (!feature.labels.empty()) {
            cases.parts.back() = among(Op::Among, value, m_schema[feature.column], feature.labels);
            cases.parts.insert(cases.parts.end(), {numberOf(1), numberOf(0)});
        }
        addends.push_back(combined(Op::Product, numberOf(coefficient), std::move(cases)));
    }
    return combined(Op::Sum, std::move(addends));
}

} // namespace coppice
