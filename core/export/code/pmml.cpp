#include "core/export/code/formats.h"
#include "core/export/code/prediction_stages.h"
#include "core/export/code/rule_order.h"
#include "core/model/wording.h"
#include "core/support/errors.h"
#include "core/support/text.h"

#include <QByteArray>
#include <QString>
#include <QXmlStreamWriter>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace coppice {
namespace {

class PmmlWriter {
public:
    using Op = Expression::Op;
    using Attributes = std::vector<std::pair<const char *, std::string>>;

    explicit PmmlWriter(const Model &model)
        : m_model(model), m_schema(model.schema()), m_row(model, false), m_xml(&m_bytes)
    {
        m_xml.setAutoFormatting(true);
        m_xml.setAutoFormattingIndent(1);
    }

    /// As a TreeModel or a RuleSetModel where PMML's own says just the same, and otherwise by derived fields.
    std::string write() &&
    {
        m_xml.writeStartDocument();
        open("PMML", {{"xmlns", "http://www.dmg.org/PMML-4_4"}, {"version", "4.4"}});
        open("Header", {{"description", titleOf(m_model, m_model.learner())}});
        add("Application", {{"name", "Coppice"}, {"version", COPPICE_VERSION}});
        close();
        writeDictionary();
        const Body &body = unwrapped(m_model.body());
        const auto *tree = std::get_if<Tree>(&body);
        const auto *set = std::get_if<RuleSet>(&body);
        const auto listed = set ? decisionListOf(set->parts()) : std::nullopt;
        if (tree != nullptr && isPlain(*tree))
            writeTree(*tree);
        else if (listed && isPlain(*listed, set->parts()))
            writeRules(*listed, set->parts());
        else
            writeStages(predictionStages(m_model, m_row, "PMML"));
        m_xml.writeEndDocument();
        if (m_xml.hasError())
            throw Error("A name or a label holds a control character, which XML cannot.");
        return m_bytes.toStdString();
    }

private:
    void open(const char *tag, const Attributes &attributes = {})
    {
        m_xml.writeStartElement(tag);
        for (const auto &[name, value] : attributes)
            m_xml.writeAttribute(name, QString::fromStdString(value));
    }
    void close() { m_xml.writeEndElement(); }
    void add(const char *tag, const Attributes &attributes = {})
    {
        open(tag, attributes);
        close();
    }

    static Attributes typed(const std::string &name, bool isText, bool isDate = false)
    {
        const char *number = isDate ? "dateTime" : "double";
        return {{"name", name},
                {"optype", isText ? "categorical" : "continuous"},
                {"dataType", isText ? "string" : number}};
    }

    void writeDictionary()
    {
        const Schema &input = m_model.inputSchema();
        std::vector<ColumnIndex> columns = m_model.usedColumns();
        columns.push_back(input.classColumn);
        open("DataDictionary", {{"numberOfFields", std::to_string(columns.size())}});
        for (const ColumnIndex column : columns) {
            const Attribute &attribute = input[column];
            open("DataField", typed(attribute.name, attribute.hasLabels(),
                                    attribute.type == ColumnType::Date && column != input.classColumn));
            for (const std::string &label :
                 textsOf(attribute.spelling.ignoresCase && column != input.classColumn ? Labels()
                                                                                       : attribute.labels))
                add("Value", {{"value", label}});
            for (const double mark :
                 attribute.type == ColumnType::Numeric ? missingNumbersOf(input) : std::vector<double>())
                add("Value", {{"value", exactText(mark)}, {"property", "missing"}});
            close();
        }
        close();
    }

    void openModel(const char *tag, Attributes attributes, std::span<const Stage> stages = {})
    {
        const Schema &input = m_model.inputSchema();
        attributes.emplace_back("functionName", m_schema.hasNominalClass() ? "classification" : "regression");
        open(tag, attributes);
        open("MiningSchema");
        for (const ColumnIndex column : m_model.usedColumns())
            add("MiningField", {{"name", input[column].name}, {"invalidValueTreatment", "asMissing"}});
        add("MiningField", {{"name", input.classAttribute().name}, {"usageType", "target"}});
        close();
        open("LocalTransformations");
        writeStage(m_row.values());
        std::ranges::for_each(stages, [this](const Stage &stage) { writeStage(stage); });
        close();
    }

    void writeStage(const Stage &stage)
    {
        for (const auto &[name, isText, value] : stage) {
            if (value.op == Op::Column && value.text == name)
                continue;
            open("DerivedField", typed(name, isText));
            writeExpression(value);
            close();
        }
    }

    void writeConstant(const char *type, const std::string &value)
    {
        open("Constant", {{"dataType", type}});
        m_xml.writeCharacters(QString::fromStdString(value));
        close();
    }

    void writeLeaf(const Expression &own)
    {
        if (own.op == Op::Column && static_cast<ColumnType>(own.number) == ColumnType::Date) {
            open("Apply", {{"function", "*"}});
            open("Apply", {{"function", "dateSecondsSinceYear"}});
            add("FieldRef", {{"field", own.text}});
            writeConstant("integer", "1970");
            close();
            writeConstant("double", "1000");
            close();
        } else if (own.op == Op::Column || own.op == Op::Field) {
            add("FieldRef", {{"field", own.text}});
        } else if (own.op == Op::Number || own.op == Op::Text) {
            writeConstant(own.op == Op::Text ? "string" : "double",
                          own.op == Op::Text ? own.text : exactText(own.number));
        } else if (own.op == Op::Null) {
            add("Constant", {{"missing", "true"}});
        } else {
            writeConstant("boolean", own.op == Op::All ? "true" : "false");
        }
    }

    static std::string functionOf(Op op)
    {
        static const std::map<Op, std::string> names{{Op::Lower, "lowercase"},
                                                     {Op::IsMissing, "isMissing"},
                                                     {Op::IsKnown, "isNotMissing"},
                                                     {Op::All, "and"},
                                                     {Op::Any, "or"},
                                                     {Op::Less, "lessThan"},
                                                     {Op::AtMost, "lessOrEqual"},
                                                     {Op::Greater, "greaterThan"},
                                                     {Op::AtLeast, "greaterOrEqual"},
                                                     {Op::Equal, "equal"},
                                                     {Op::Among, "isIn"},
                                                     {Op::NotAmong, "isNotIn"},
                                                     {Op::Sum, "sum"},
                                                     {Op::Product, "product"},
                                                     {Op::Difference, "-"},
                                                     {Op::Quotient, "/"}};
        return names.at(op);
    }

    void writeExpression(const Expression &own)
    {
        if (own.parts.empty()) {
            writeLeaf(own);
            return;
        }
        const std::size_t levels = own.op == Op::Cases ? own.parts.size() / 2 : 1;
        for (std::size_t part = 0; part < own.parts.size(); ++part) {
            if (own.op == Op::Cases && part % 2 == 0 && part / 2 < levels)
                open("Apply", {{"function", "if"}});
            else if (part == 0 && own.op >= Op::Less && own.op <= Op::NotAmong)
                open("Apply", {{"function", functionOf(own.op)}, {"mapMissingTo", "false"}});
            else if (part == 0)
                open("Apply", {{"function", functionOf(own.op)}});
            writeExpression(own.parts[part]);
        }
        for (std::size_t level = 0; level < levels; ++level)
            close();
    }

    /// Of a condition on one column. Here a missing value makes a comparison unknown.
    void writePredicate(const Expression &test)
    {
        if (test.parts.empty()) {
            add(test.op == Op::All ? "True" : "False");
        } else if (test.op == Op::All || test.op == Op::Any) {
            open("CompoundPredicate", {{"booleanOperator", functionOf(test.op)}});
            std::ranges::for_each(test.parts, [this](const Expression &part) { writePredicate(part); });
            close();
        } else if (test.op == Op::Among || test.op == Op::NotAmong) {
            const std::span labels = std::span(test.parts).subspan(1);
            if (labels.size() > 1)
                open("CompoundPredicate", {{"booleanOperator", test.op == Op::Among ? "or" : "and"}});
            for (const Expression &label : labels)
                add("SimplePredicate", {{"field", test.parts[0].text},
                                        {"operator", test.op == Op::Among ? "equal" : "notEqual"},
                                        {"value", label.text}});
            if (labels.size() > 1)
                close();
        } else {
            Attributes attributes{{"field", test.parts[0].text}, {"operator", functionOf(test.op)}};
            if (test.parts.size() > 1)
                attributes.emplace_back("value", exactText(test.parts[1].number));
            add("SimplePredicate", attributes);
        }
    }

    void writePredicate(const Condition &condition, std::optional<bool> ifUnknown)
    {
        if (ifUnknown)
            open("CompoundPredicate", {{"booleanOperator", "surrogate"}});
        writePredicate(m_row.holds(condition));
        if (ifUnknown) {
            add(*ifUnknown ? "True" : "False");
            close();
        }
    }

    Attributes scored(std::span<const double> answer, const char *name = "score") const
    {
        const double label = likeliestClass(answer);
        return isMissing(label) ? Attributes() : Attributes{{name, m_schema.classAttribute().textOf(label)}};
    }

    /// PMML divides a row with a missing value by the branches' records, and only for a nominal class.
    bool isPlain(const Tree &tree) const
    {
        const auto isPlainNode = [&](const Node &node) {
            for (BranchIndex branch = 0; branch < node.children.size(); ++branch)
                if (node.test().spansColumns() ||
                    (node.test().missingBranch() == noBranch &&
                     !(std::abs(node.test().shares()[branch] -
                                tree[node.children[branch]].weight / node.weight) < 1e-13)))
                    return false;
            return !node.formula;
        };
        return m_schema.hasNominalClass() && std::ranges::all_of(tree.nodes(), isPlainNode);
    }

    bool isPlain(std::span<const ListedRule> listed, const RuleList &list) const
    {
        const auto isPlainRule = [](const ListedRule &own) {
            return !own.rule->formula && !isMissing(own.rule->prediction()) &&
                   std::ranges::none_of(own.terms,
                                        [](const Term &term) { return term.condition.spansColumns(); });
        };
        return m_schema.hasNominalClass() && !list.otherwise.formula &&
               std::ranges::all_of(listed, isPlainRule);
    }

    void writeTree(const Tree &tree)
    {
        openModel("TreeModel",
                  {{"missingValueStrategy", "weightedConfidence"}, {"splitCharacteristic", "multiSplit"}});
        for (NodeIndex node = 0; node < tree.size(); ++node) {
            const std::vector<double> answer = fixedAnswerOf(tree.predictorAt(node), tree[node].conclusion,
                                                             tree.estimate(), m_schema.classCount());
            Attributes attributes = scored(answer);
            attributes.insert(attributes.end(), {{"id", std::to_string(node + 1)},
                                                 {"recordCount", exactText(tree[node].weight)}});
            open("Node", attributes);
            if (node == Tree::root) {
                add("True");
            } else {
                const BranchIndex route = tree[tree[node].parent].test().missingBranch();
                writePredicate(tree.conditionOf(node), route == noBranch
                                                           ? std::nullopt
                                                           : std::optional(route == tree.branchTo(node)));
            }
            for (LabelIndex label = 0; label < answer.size() && tree[node].isLeaf(); ++label)
                add("ScoreDistribution",
                    {{"value", m_schema.classAttribute().label(label)},
                     {"recordCount",
                      exactText(tree[node].counts() ? tree[node].counts()->weights()[label] : 0)},
                     {"confidence", exactText(answer[label])},
                     {"probability", exactText(answer[label])}});
            for (NodeIndex ended = node; ended != noNode && tree.subtreeEnd(ended) == node + 1;
                 ended = tree[ended].parent)
                close();
        }
    }

    void writeRules(std::span<const ListedRule> listed, const RuleList &list)
    {
        const auto answerOf = [&](const Rule &rule) {
            return fixedAnswerOf(rule.predictor, rule.conclusion, list.policy.estimate,
                                 m_schema.classCount());
        };
        openModel("RuleSetModel", {});
        open("RuleSet", list.hasDefault() ? scored(answerOf(list.otherwise), "defaultScore") : Attributes());
        add("RuleSelectionMethod", {{"criterion", "firstHit"}});
        for (const auto &[terms, rule] : listed) {
            Attributes attributes = scored(answerOf(*rule));
            attributes.insert(attributes.end(),
                              {{"recordCount", exactText(rule->weight)},
                               {"confidence", exactText(std::ranges::max(answerOf(*rule)))}});
            open("SimpleRule", attributes);
            if (terms.size() > 1)
                open("CompoundPredicate", {{"booleanOperator", "and"}});
            for (const Term &term : terms)
                writePredicate(term.condition, term.unknownShare > 0 ? std::optional(true) : std::nullopt);
            if (terms.empty())
                add("True");
            if (terms.size() > 1)
                close();
            close();
        }
    }

    /// The last derived field is the prediction, and the model only passes it on.
    void writeStages(std::vector<Stage> stages)
    {
        const std::string predicted = stages.back().front().name = m_row.unusedName("predicted");
        if (!m_schema.hasNominalClass()) {
            openModel("RegressionModel", {}, stages);
            open("RegressionTable", {{"intercept", "0"}});
            add("NumericPredictor", {{"name", predicted}, {"coefficient", "1"}});
            return;
        }
        openModel("RuleSetModel", {}, stages);
        open("RuleSet");
        add("RuleSelectionMethod", {{"criterion", "firstHit"}});
        for (const std::string &label : textsOf(m_schema.classAttribute().labels)) {
            open("SimpleRule", {{"score", label}});
            add("SimplePredicate", {{"field", predicted}, {"operator", "equal"}, {"value", label}});
            close();
        }
    }

    const Model &m_model;
    const Schema &m_schema;
    RowExpressions m_row;
    QByteArray m_bytes;
    QXmlStreamWriter m_xml;
};

} // namespace

std::string pmmlOf(const Model &model)
{
    return PmmlWriter(model).write();
}

} // namespace coppice
