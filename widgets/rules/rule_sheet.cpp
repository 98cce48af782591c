#include "widgets/rules/rule_sheet.h"

#include "core/export/scores_text.h"
#include "core/model/wording.h"
#include "core/support/parallel.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"

#include <algorithm>
#include <utility>

namespace coppice {
namespace {

using Format = RuleSheet::FigureColumn::Format;

class SheetText {
    Q_DECLARE_TR_FUNCTIONS(coppice::RuleSheet)
};

void describeTerms(RuleLine &line, std::span<const Term> terms, const Schema &schema)
{
    for (const Term &term : terms) {
        line.conditions << oneLine(conditionText(term.condition, schema, Symbols::Typeset));
        std::ranges::copy(term.condition.columns(), std::back_inserter(line.columns));
    }
}

RuleLine::State stateOf(const RuleList &list, RuleIndex rule, const RuleFigures &figures)
{
    if (rule == list.otherwiseIndex())
        return RuleLine::State::Default;
    if (!list[rule].enabled)
        return RuleLine::State::Off;
    return figures.isShadowed() ? RuleLine::State::Shadowed : RuleLine::State::Usual;
}

} // namespace

RuleSheet::RuleSheet(std::shared_ptr<const RulesOnRows> rules, const Task &task)
    : shown(std::move(rules)), conditionNames{SheetText::tr("If")}, conclusionName(SheetText::tr("Then"))
{
    if (associations())
        listAssociations(task);
    else
        listRules(task);
}

RuleSheet::RuleSheet(std::shared_ptr<const RulesOnRows> rules, std::size_t itemSetLevel, const Task &task)
    : shown(std::move(rules)),
      level(itemSetLevel),
      conditionNames{SheetText::tr("Items")},
      figureColumns{{SheetText::tr("Rows"), Format::Count, SheetText::tr("The rows that have all the items")},
                    {SheetText::tr("Support"), Format::Share, SheetText::tr("Their share of all the rows")}}
{
    const ItemSets &sets = associations()->levels[itemSetLevel];
    lines.resize(sets.size());
    for (std::size_t set = 0; set < sets.size(); ++set) {
        task.checkpoint();
        describeTerms(lines[set], associations()->termsOf(sets[set]), schema());
        lines[set].figures = {sets.weights[set], sets.weights[set] / associations()->total};
    }
}

void RuleSheet::listRules(const Task &task)
{
    const RuleList &list = shown->rules.parts();
    hasClassBars = schema().hasNominalClass();
    isTable = showsAsTable(shown->rules);
    const std::vector<ColumnIndex> tested = columnsTestedBy(list.rules);
    if (isTable) {
        conditionNames.clear();
        for (const ColumnIndex column : tested)
            conditionNames << oneLine(schema()[column].name);
        conclusionName = oneLine(schema().classAttribute().name);
    }
    figureColumns = {
        {SheetText::tr("Rows"), Format::Count,
         list.policy.conflict == Conflict::First
             ? SheetText::tr("Coverage: the rows that meet the rule, and that no rule before it takes")
             : SheetText::tr("Coverage: the rows that meet the rule")}};
    if (hasClassBars)
        figureColumns.insert(
            figureColumns.end(),
            {{SheetText::tr("Right"), Format::Share,
              SheetText::tr("Accuracy: the share of those rows that have the rule's class")},
             {SheetText::tr("Lift"), Format::Ratio,
              SheetText::tr("How many times commoner the class is in those rows than in all")}});
    else
        figureColumns.push_back({SheetText::tr("RMSE"), Format::Number,
                                 SheetText::tr("The root mean squared error on those rows")});

    const Tree *tree = shown->model->tree();
    const RuleSurvey survey = tree ? surveyLeaves(*tree, shown->data, shown->rows, task.part(0, 0.7))
                                   : surveyRules(shown->rules, shown->data, shown->rows, task.part(0, 0.7));
    uncovered = survey.rules.back().weight;
    lines.resize(survey.rules.size());
    forEachInParallel(lines.size(), task.part(0.7, 1), [&](std::size_t index) {
        const auto rule = static_cast<RuleIndex>(index);
        RuleLine &line = lines[index];
        describeTerms(line, list[rule].terms, schema());
        if (isTable && rule < list.otherwiseIndex())
            std::ranges::transform(tableCellsOf(list[rule], tested, schema()),
                                   std::back_inserter(line.conditions = {}), oneLine);
        const bool answers = rule < list.otherwiseIndex() || list.hasDefault();
        const double prediction = answers ? list[rule].prediction() : missingValue;
        line.conclusion = oneLine(answers ? predictionText(list[rule], schema())
                                          : std::string(nameOf(list.policy.unmatched)));
        if (hasClassBars && !isMissing(prediction))
            line.label = static_cast<LabelIndex>(prediction);
        const RuleScore score = scoreOf(survey.rules[rule], prediction, survey.overall);
        line.figures = {score.weight, score.quality, score.lift};
        if (const auto *counts = std::get_if<ClassCounts>(&survey.rules[rule].own))
            line.classWeights = counts->weights();
        line.parent = static_cast<int>(shown->rules.parentOf(rule));
        line.state = stateOf(list, rule, survey.rules[rule]);
    });
    for (int line = 0; line < std::ssize(lines); ++line)
        if (lines[line].state == RuleLine::State::Shadowed)
            shadowed.push_back(line);
}

void RuleSheet::listAssociations(const Task &task)
{
    figureColumns = {
        {SheetText::tr("Support"), Format::Share,
         SheetText::tr("The share of all the rows that have both sides")},
        {SheetText::tr("Conf."), Format::Share,
         SheetText::tr("Confidence: the share of the rows with the left side that also have the right")},
        {SheetText::tr("Lift"), Format::Ratio,
         SheetText::tr("How many times commoner the right side is in those rows than in all")},
        {SheetText::tr("Lev."), Format::Small,
         SheetText::tr("Leverage: the support, less what it would be if the sides were independent")},
        {SheetText::tr("Conv."), Format::Ratio,
         SheetText::tr(
             "Conviction: how many times more often the rule would fail if the sides were independent")}};
    for (const auto &[premise, consequent, rows] : associations()->rules) {
        task.checkpoint();
        RuleLine &line = lines.emplace_back();
        describeTerms(line, associations()->termsOf(consequent), schema());
        line.conclusion = std::exchange(line.conditions, {}).join(SheetText::tr(" and "));
        describeTerms(line, associations()->termsOf(premise), schema());
        for (const Term &term : associations()->termsOf(consequent))
            if (const auto *set = std::get_if<AmongLabels>(&term.condition.test);
                set && term.condition.column == schema().classColumn)
                line.label = set->labels.front();
        line.figures = {rows.support(), rows.confidence(), rows.lift(), rows.leverage(), rows.conviction()};
    }
}

QString RuleSheet::textOf(double figure, Format format)
{
    if (isMissing(figure))
        return "–";
    switch (format) {
    case Format::Count:
        return countText(figure);
    case Format::Share:
        return toQt(percentText(figure, figure == 1 ? 0 : 1));
    case Format::Ratio:
        return QString::number(figure, 'f', figure < 100 ? 2 : 0);
    case Format::Small:
        return QString::number(figure, 'f', 3);
    case Format::Number:
        break;
    }
    return toQt(exactText(roundToDigits(figure, 4)));
}

} // namespace coppice
