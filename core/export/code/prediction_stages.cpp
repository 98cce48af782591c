#include "core/export/code/prediction_stages.h"

#include "core/export/code/rule_order.h"
#include "core/model/tree_rules.h"
#include "core/support/errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace coppice {
namespace {

class StageWriter {
public:
    using Op = Expression::Op;

    StageWriter(const RuleList &list, const RowExpressions &row, std::string_view format)
        : m_list(list),
          m_row(row),
          m_format(format),
          m_classes(row.schema().classCount()),
          m_tops(topRulesOf(list))
    {
    }

    /// The leaves of a tree share every row out among them.
    std::vector<Stage> write(bool isTree) &&
    {
        Expression predicted;
        if (const auto listed = decisionListOf(m_list))
            predicted =
                firstOf(*listed, [this](const Rule &rule) { return predictionOf(rule); }, byDefault());
        else if (m_list.policy.unmatched == Unmatched::Nearest)
            refuse("finds the nearest rule");
        else if (m_list.policy.conflict == Conflict::Widest ||
                 m_list.policy.conflict == Conflict::MostAccurate)
            refuse("picks one rule among exceptions, or among rules that a row meets in part");
        else
            predicted = bySums(isTree);
        m_stages.push_back({{"predicted", m_classes > 0, std::move(predicted)}});
        return std::move(m_stages);
    }

private:
    [[noreturn]] void refuse(std::string_view what) const
    {
        throw Error(fmt::format("This model {}, which {} cannot express. Python and C can.", what, m_format));
    }

    std::vector<double> countsAnswerOf(const Rule &rule) const
    {
        if (rule.formula && !rule.conclusion)
            refuse("answers by " + std::string(nameOf(*rule.formula)));
        return fixedAnswerOf(rule.predictor, rule.conclusion, m_list.policy.estimate, m_classes);
    }

    Expression answerOf(const Rule &rule, std::size_t label) const
    {
        const auto *sum = rule.formula ? std::get_if<LinearSum>(&*rule.formula) : nullptr;
        return sum ? m_row.sumOf(*sum) : numberOf(countsAnswerOf(rule)[label]);
    }

    Expression predictionOf(const Rule &rule) const
    {
        if (m_classes == 0)
            return answerOf(rule, 0);
        const double label = likeliestClass(countsAnswerOf(rule));
        return isMissing(label) ? Expression() : textOf(m_row.schema().classAttribute().textOf(label));
    }

    Expression byDefault() const
    {
        return m_list.hasDefault() ? predictionOf(m_list.otherwise) : Expression();
    }

    /// Some part of the row does.
    Expression passes(const Terms &terms) const
    {
        std::vector<Expression> tests;
        for (const auto &[condition, unknownShare] : terms)
            tests.push_back(unknownShare > 0
                                ? combined(Op::Any, m_row.holds(condition), m_row.isUnknown(condition))
                                : m_row.holds(condition));
        return combined(Op::All, std::move(tests));
    }

    Expression firstOf(std::span<const ListedRule> rules,
                       const std::function<Expression(const Rule &)> &valueOf, Expression otherwise) const
    {
        std::vector<Expression> cases;
        for (const auto &[terms, rule] : rules) {
            if (terms.empty()) {
                otherwise = valueOf(*rule);
                break;
            }
            cases.push_back(passes(terms));
            cases.push_back(valueOf(*rule));
        }
        cases.push_back(std::move(otherwise));
        return combined(Op::Cases, std::move(cases));
    }

    /// The value, times the part of the row that meets the rule.
    Expression inShareOf(const Rule &rule, Expression value) const
    {
        if (value.isNumber(0))
            return value;
        std::vector<Expression> factors;
        for (const auto &[condition, unknownShare] : rule.terms)
            if (unknownShare > 0 && unknownShare < 1 && condition.plane() == nullptr)
                factors.push_back(
                    {Op::Cases, {m_row.isUnknown(condition), numberOf(unknownShare), numberOf(1)}});
        factors.push_back(std::move(value));
        return {Op::Cases, {passes(rule.terms), combined(Op::Product, std::move(factors)), numberOf(0)}};
    }

    using RuleValue = std::function<Expression(const Rule &)>;

    Expression sumOverRules(const RuleValue &valueOf) const
    {
        std::vector<Expression> addends;
        addends.reserve(m_tops.size());
        for (const RuleIndex top : m_tops)
            addends.push_back(inShareOf(m_list[top], firstOf(claimsOf(m_list, top), valueOf, {})));
        return combined(Op::Sum, std::move(addends));
    }

    Expression leftBy(std::size_t first, std::size_t end) const
    {
        std::vector<Expression> factors;
        for (std::size_t place = first; place < end; ++place)
            factors.push_back(combined(Op::Difference, numberOf(1), m_shares[place]));
        return combined(Op::Product, std::move(factors));
    }

    /// Each rule takes its share of what the earlier ones leave. It goes by halves, so that the brackets stay
    /// shallow.
    Expression sumInOrder(const RuleValue &valueOf, std::size_t first, std::size_t end) const
    {
        if (first == m_tops.size())
            return m_list.hasDefault() ? valueOf(m_list.otherwise) : numberOf(0);
        if (end == first + 1)
            return combined(Op::Product, m_shares[first],
                            firstOf(claimsOf(m_list, m_tops[first]), valueOf, {}));
        const std::size_t middle = std::midpoint(first, end);
        Expression later = sumInOrder(valueOf, middle, end);
        if (!later.isNumber(0))
            later = combined(Op::Product, leftBy(first, middle), std::move(later));
        return combined(Op::Sum, sumInOrder(valueOf, first, middle), std::move(later));
    }

    void defineShares()
    {
        constexpr std::size_t mostNamed = 900;
        Stage &stage = m_stages.emplace_back();
        for (const RuleIndex top : m_tops) {
            m_shares.push_back(inShareOf(m_list[top], numberOf(1)));
            if (m_tops.size() <= mostNamed)
                m_shares.back() = define(stage, fmt::format("rule_{}", top + 1), std::move(m_shares.back()));
        }
    }

    Expression define(Stage &stage, const std::string &name, Expression value) const
    {
        return fieldOf(stage.emplace_back(Definition{m_row.unusedName(name), false, std::move(value)}).name);
    }

    Expression bySums(bool isTree)
    {
        const Conflict conflict = m_list.policy.conflict;
        if (conflict == Conflict::First)
            defineShares();
        if (conflict == Conflict::NoAnswer && m_classes == 0)
            refuse("answers only where its rules give the same number");
        const auto sumOf = [&](const RuleValue &valueOf) {
            if (conflict == Conflict::First)
                return sumInOrder(valueOf, 0, m_tops.size() + 1);
            return sumOverRules([&](const Rule &rule) {
                return combined(Op::Product,
                                numberOf(conflict == Conflict::Vote ? std::max(rule.weight, 1e-100) : 1),
                                valueOf(rule));
            });
        };
        Stage stage;
        std::vector<Expression> sums;
        for (std::size_t label = 0; label < std::max<std::size_t>(m_classes, 1); ++label)
            sums.push_back(define(stage, fmt::format("sum_{}", label + 1),
                                  sumOf([&](const Rule &rule) { return answerOf(rule, label); })));
        std::vector<Expression> cases;
        const Expression total =
            isTree ? numberOf(1) : define(stage, "total", sumOf([](const Rule &) { return numberOf(1); }));
        if (!isTree)
            cases = {combined(Op::AtMost, total, numberOf(0)), byDefault()};
        if (conflict == Conflict::NoAnswer)
            cases.insert(
                cases.end(),
                {combined(Op::Greater, define(stage, "opinions", countOpinions()), numberOf(1)), {}});
        m_stages.push_back(std::move(stage));
        if (m_classes == 0)
            cases.push_back(isTree ? sums.front() : combined(Op::Quotient, sums.front(), total));
        else
            addLikeliest(cases, sums);
        return combined(Op::Cases, std::move(cases));
    }

    Expression countOpinions() const
    {
        std::vector<Expression> opinions;
        for (LabelIndex label = 0; label < m_classes; ++label) {
            const auto saysIt = [label](const Rule &rule) {
                return numberOf(rule.prediction() == label ? 1 : 0);
            };
            opinions.push_back(
                {Op::Cases,
                 {combined(Op::Greater, sumOverRules(saysIt), numberOf(0)), numberOf(1), numberOf(0)}});
        }
        return combined(Op::Sum, std::move(opinions));
    }

    void addLikeliest(std::vector<Expression> &cases, std::span<const Expression> sums) const
    {
        for (LabelIndex label = 0; label < m_classes; ++label) {
            std::vector<Expression> tests{combined(Op::Greater, sums[label], numberOf(0))};
            for (const Expression &later : sums.subspan(label + 1))
                tests.push_back(
                    combined(Op::AtLeast, combined(Op::Product, sums[label], numberOf(tieMargin)), later));
            cases.push_back(combined(Op::All, std::move(tests)));
            cases.push_back(textOf(m_row.schema().classAttribute().label(label)));
        }
        cases.emplace_back();
    }

    const RuleList &m_list;
    const RowExpressions &m_row;
    std::string_view m_format;
    std::size_t m_classes;
    std::vector<RuleIndex> m_tops;
    std::vector<Expression> m_shares;
    std::vector<Stage> m_stages;
};

} // namespace

std::vector<Stage> predictionStages(const Model &model, const RowExpressions &row, std::string_view format)
{
    const Body &body = unwrapped(model.body());
    if (!hasRules(body))
        throw Error(fmt::format(
            "{} can express one tree or one set of rules, and this model is neither. Try Python or C.",
            format));
    const RuleSet set = rulesOf(body);
    return StageWriter(set.parts(), row, format).write(std::holds_alternative<Tree>(body));
}

} // namespace coppice
