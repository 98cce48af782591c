#include "widgets/rules/rule_inspector.h"

#include "core/export/scores_text.h"
#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QKeySequence>
#include <QShortcut>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QStringList>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>

namespace coppice {
namespace {

constexpr std::size_t mostRulesLinked = 200;

QString qualityText(const RuleScore &score, bool isShare)
{
    return RuleSheet::textOf(score.quality, isShare ? RuleSheet::FigureColumn::Format::Share
                                                    : RuleSheet::FigureColumn::Format::Number);
}

} // namespace

RuleInspector::RuleInspector(QWidget *parent)
    : QStackedWidget(parent),
      m_title(makeLabel(TextRole::Title, {}, "ruleTitle")),
      m_conclusionRow(new QWidget),
      m_conclusion(makeNarrowChoice("ruleConclusion", tr("The class that it predicts"), 8)),
      m_summary(makeLabel(TextRole::Muted, {}, "ruleFigures")),
      m_classes(new ClassBreakdown),
      m_rowChoice(new QButtonGroup(this)),
      m_termsHeading(makeLabel(TextRole::Heading, tr("Without each condition"))),
      m_terms(new SmallTable("ruleTerms", tr("The conditions, and how the rule would do without each"), 8)),
      m_addTerm(named(new QPushButton(themedIcon("plus"), tr("Add a Condition")), "addCondition",
                      tr("Add a condition"))),
      m_editorCard(new QFrame),
      m_editor(new ConditionEditor),
      m_editorFault(makeLabel(TextRole::Heading, {}, "conditionFault")),
      m_dropTerm(named(new QPushButton(tr("Drop")), "dropCondition", tr("Drop the condition"))),
      m_overlapsHeading(makeLabel(TextRole::Heading)),
      m_overlaps(new SmallTable("ruleOverlaps", tr("Rules that cover some of the same rows"), 6)),
      m_rowTitle(makeLabel(TextRole::Title, {}, "rowTitle")),
      m_rowSummary(makeLabel(TextRole::Plain, {}, "rowRuling")),
      m_firings(new SmallTable("firingRules", tr("The rules that fire"), 14))
{
    named(this, "ruleInspector", tr("Inspector"));
    addWidget(
        makeHint(tr("Click a rule to see its rows, and to change it. Click a row to see which rules fire.")));
    addWidget(createRulePanel());
    addWidget(makeSide({m_rowTitle, m_rowSummary, m_firings}));
    for (const SmallTable *links : {m_overlaps, m_firings})
        connect(links, &SmallTable::lineChosen, this, [this](int line) {
            // Later, since showing another rule refills the table that is being clicked.
            QMetaObject::invokeMethod(
                this, [this, linked = m_linkedLines.at(line)] { emit lineChosen(linked); },
                Qt::QueuedConnection);
        });
}

QWidget *RuleInspector::createRulePanel()
{
    auto *conclusion = new QHBoxLayout(m_conclusionRow);
    conclusion->setContentsMargins({});
    conclusion->addWidget(new QLabel(tr("Predicts")));
    conclusion->addWidget(m_conclusion, 1);
    connect(m_conclusion, &QComboBox::currentIndexChanged, this, [this](int index) {
        emit conclusionRequested(index > 0 ? std::optional<LabelIndex>(index - 1) : std::nullopt);
    });

    auto *choices = new QWidget;
    auto *layout = new QHBoxLayout(choices);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (int id = 0;
         const auto &[name, help] :
         {std::pair("ownRows", tr("Show the rule's own rows")),
          {"wrongRows", tr("Show the rows that it gets wrong")},
          {"coveredRows", tr("Show all the rows that meet it, with those that other rules take")}}) {
        auto *button = named(new QToolButton, name, help);
        button->setToolTip(help);
        button->setCheckable(true);
        button->setChecked(id == 0);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_rowChoice->addButton(button, id++);
        layout->addWidget(button, 1);
    }
    connect(m_rowChoice, &QButtonGroup::idClicked, this, &RuleInspector::rowsChosen);
    connect(m_terms, &SmallTable::lineChosen, this,
            [this](int term) { editTerm(static_cast<std::size_t>(term)); });
    connect(m_addTerm, &QPushButton::clicked, this, &RuleInspector::startCondition);
    return makeSide({m_title, m_conclusionRow, m_summary, m_classes, choices, m_termsHeading, m_terms,
                     createEditor(), m_addTerm, m_overlapsHeading, m_overlaps});
}

QWidget *RuleInspector::createEditor()
{
    auto *apply = named(new QPushButton(tr("Apply")), "applyCondition", tr("Apply the condition"));
    apply->setProperty("primary", true);
    QToolButton *closer = makeIconButton("closeCondition", tr("Leave it as it is"), "close");
    auto *buttons = new QHBoxLayout;
    buttons->addWidget(apply);
    buttons->addWidget(m_dropTerm);
    buttons->addStretch();
    buttons->addWidget(closer);
    m_editorCard->setProperty("card", true);
    auto *layout = new QVBoxLayout(m_editorCard);
    layout->setContentsMargins(7, 7, 7, 7);
    layout->addWidget(m_editor);
    layout->addWidget(m_editorFault);
    layout->addLayout(buttons);

    connect(apply, &QPushButton::clicked, this, &RuleInspector::applyTerm);
    connect(m_editor, &ConditionEditor::entered, this, &RuleInspector::applyTerm);
    connect(m_dropTerm, &QPushButton::clicked, this,
            [this] { emit termRequested(m_editedTerm, std::nullopt); });
    connect(closer, &QToolButton::clicked, this, [this] {
        m_addTerm->show();
        m_addTerm->setFocus();
        m_editorCard->hide();
    });
    new QShortcut(QKeySequence::Cancel, m_editorCard, closer, &QToolButton::click,
                  Qt::WidgetWithChildrenShortcut);
    return m_editorCard;
}

void RuleInspector::showHint()
{
    m_sheet.reset();
    setCurrentIndex(0);
}

QString RuleInspector::nameOfLine(RuleIndex line) const
{
    const RuleLine &shown = m_sheet->lines[line];
    return shown.state == RuleLine::State::Default ? tr("Default: %1").arg(shown.conclusion)
                                                   : tr("Rule %1: %2").arg(line + 1).arg(shown.conclusion);
}

void RuleInspector::showRule(std::shared_ptr<const RuleSheet> sheet, int line)
{
    m_sheet = std::move(sheet);
    m_line = line;
    const RuleLine &shown = m_sheet->lines[line];
    const bool isDefault = shown.state == RuleLine::State::Default;
    m_title->setText(
        isDefault ? tr("When no rule fires")
                  : (shown.parent < 0
                         ? tr("Rule %1")
                         : tr("Rule %1, an exception to %2").replace("%2", QString::number(shown.parent + 1)))
                        .arg(line + 1));
    offerConclusions();

    QStringList figures;
    if (m_conclusionRow->isHidden())
        figures << (isEditable() ? tr("Predicts %1") : tr("Then %1")).arg(shown.conclusion);
    if (shown.state == RuleLine::State::Shadowed)
        figures << tr("It never wins: other rules take all the rows that meet it");
    if (shown.state == RuleLine::State::Off)
        figures << tr("It is switched off");
    m_summary->setText(figures.join(". ") + '.');
    m_summary->setVisible(!figures.isEmpty());
    const ClassCounts counts(shown.classWeights);
    m_classes->setCounts(counts.total() > 0 ? &counts : nullptr, m_sheet->schema().classAttribute());

    const bool hadFocus = m_editorCard->isAncestorOf(QApplication::focusWidget());
    m_addTerm->setVisible(isEditable() && !isDefault);
    if (hadFocus)
        m_addTerm->setFocus();
    m_editorCard->hide();
    m_terms->setEnabled(false);
    m_overlaps->setEnabled(false);
    setCurrentIndex(1);
}

void RuleInspector::offerConclusions()
{
    const Schema &schema = m_sheet->schema();
    const bool answers =
        m_line < std::ssize(m_sheet->shown->rules.rules()) || m_sheet->shown->rules.parts().hasDefault();
    m_conclusionRow->setVisible(isEditable() && schema.hasNominalClass() && answers);
    if (m_conclusionRow->isHidden())
        return;
    QStringList classes{rule().conclusion ? tr("its rows' commonest class")
                                          : tr("%1, its commonest").arg(m_sheet->lines[m_line].conclusion)};
    schema.classAttribute().labels.forEach([&](const Label &label) { classes << oneLine(label.text); });
    refill(m_conclusion, classes);
    const QSignalBlocker quiet(m_conclusion);
    const std::optional<LabelIndex> stated = rule().conclusion;
    m_conclusion->setCurrentIndex(stated ? static_cast<int>(*stated) + 1 : 0);
}

void RuleInspector::showReport(const RuleReport &report)
{
    const bool isShare = !isEditable() || m_sheet->schema().hasNominalClass();
    const auto setCount = [this](Rows rows, const QString &text, const Selection &selection) {
        m_rowChoice->button(static_cast<int>(rows))->setText(text.arg(countText(totalWeight(selection))));
    };
    setCount(Rows::Own, totalWeight(report.own) == 1 ? tr("%1 row") : tr("%1 rows"), report.own);
    setCount(Rows::Wrong, isShare ? tr("%1 wrong") : tr("%1 far off"), report.wrong);
    setCount(Rows::Covered, tr("%1 meet it"), report.covered);
    const bool losesRows = report.covered.size() > report.own.size();
    m_rowChoice->button(static_cast<int>(Rows::Covered))->setVisible(losesRows);
    if (!losesRows && chosenRows() == Rows::Covered)
        m_rowChoice->button(static_cast<int>(Rows::Own))->setChecked(true);

    std::vector<QStringList> lines;
    lines.reserve(report.withoutTerm.size());
    for (std::size_t term = 0; const RuleScore &score : report.withoutTerm)
        lines.push_back(
            {oneLine(conditionText(rule().terms[term++].condition, m_sheet->schema(), Symbols::Typeset)),
             countText(score.weight), qualityText(score, isShare)});
    m_termsHeading->setVisible(!lines.empty());
    m_termsHeading->setText(tr("Conditions: with all, %1")
                                .arg(isShare ? tr("%1 right").arg(qualityText(report.whole, true))
                                             : tr("RMSE %1").arg(qualityText(report.whole, false))));
    m_terms->setLines({tr("Without"), tr("Rows"), isShare ? tr("Right") : tr("RMSE")}, lines);
    m_terms->setEnabled(true);

    lines.clear();
    m_linkedLines.clear();
    for (const Overlap &overlap :
         std::span(report.overlaps).first(std::min(report.overlaps.size(), mostRulesLinked))) {
        lines.push_back({nameOfLine(overlap.rule), overlap.conflicts ? tr("conflicts") : QString(),
                         countText(overlap.weight)});
        m_linkedLines.push_back(static_cast<int>(overlap.rule));
    }
    m_overlapsHeading->setText(
        lines.empty() ? tr("No other rule shares its rows")
                      : tr("Overlaps with %1").arg(toQt(counted(report.overlaps.size(), "rule"))));
    m_overlapsHeading->setVisible(!report.covered.empty());
    m_overlaps->setLines({tr("Rule"), {}, tr("Rows")}, lines);
    m_overlaps->setEnabled(true);
}

void RuleInspector::showRuling(std::shared_ptr<const RuleSheet> sheet, RowIndex row, const Ruling &ruling,
                               double prediction)
{
    m_sheet = std::move(sheet);
    m_linkedLines.clear();
    std::vector<QStringList> lines;
    const auto list = [&](const Firing &firing, const QString &part) {
        if (lines.size() < mostRulesLinked && std::ranges::count(m_linkedLines, firing.rule) == 0) {
            lines.push_back({nameOfLine(firing.rule), part});
            m_linkedLines.push_back(static_cast<int>(firing.rule));
        }
    };
    for (const Firing &firing : isEditable() ? ruling.deciding : std::vector<Firing>())
        list(firing, ruling.deciding.size() == 1 ? tr("wins") : toQt(percentText(firing.share, 0)));
    for (const Firing &firing : ruling.fired)
        list(firing, isEditable() ? tr("loses") : QString());
    m_firings->setLines({tr("Rule"), isEditable() ? tr("Part") : QString()}, lines);

    m_rowTitle->setText(tr("Row %1").arg(countText(row + 1)));
    QString summary =
        ruling.fired.size() == 1
            ? tr("One rule fires.")
            : tr("%1 rules fire.")
                  .arg(ruling.fired.empty() ? tr("No") : countText(static_cast<double>(ruling.fired.size())));
    const Dataset &table = m_sheet->shown->data;
    if (isEditable())
        summary += ' ' +
                   (isMissing(prediction)
                        ? tr("There is no answer")
                        : tr("The answer is %1").arg(oneLine(predictionText(prediction, table.schema())))) +
                   tr(", and the row has %1.")
                       .arg(isMissing(table.classColumn()[row])
                                ? tr("no class")
                                : oneLine(predictionText(table.classColumn()[row], table.schema())));
    m_rowSummary->setText(summary);
    setCurrentIndex(2);
}

void RuleInspector::startCondition()
{
    if (currentIndex() == 1 && m_line < std::ssize(m_sheet->shown->rules.rules()))
        editTerm(rule().terms.size());
}

void RuleInspector::editTerm(std::size_t term)
{
    if (!isEditable())
        return;
    m_editedTerm = term;
    const bool isNew = term >= rule().terms.size();
    m_editor->edit(m_sheet->schema(), isNew ? nullptr : &rule().terms[term].condition);
    m_dropTerm->setVisible(!isNew);
    m_editorFault->hide();
    m_editorCard->show();
    m_editor->setFocus();
    m_addTerm->hide();
}

void RuleInspector::applyTerm()
{
    try {
        emit termRequested(m_editedTerm, m_editor->condition());
    } catch (const Error &error) {
        m_editorFault->setText(toQt(error.what()));
        m_editorFault->show();
    }
}

} // namespace coppice
