#include "app/gui/controllers/rule_edit_controller.h"

#include "core/edits/rule_edits.h"
#include "core/model/tree_rules.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/rules/generalise_dialog.h"
#include "widgets/rules/rule_inspector.h"
#include "widgets/rules/rules_page.h"

#include <QApplication>
#include <QKeySequence>
#include <QTabWidget>

namespace coppice {
namespace {

constexpr const char *ruleEditLane = "edit rules";

} // namespace

RuleEditController::RuleEditController(const WindowParts &parts, RulesController &rules)
    : Controller(parts),
      writeRulesAction(
          makeAction(this, {"writeRules", tr("&Write Rules by Hand")}, &RuleEditController::writeRules)),
      m_rules(rules),
      m_models(m_workspace, m_jobs, m_errors, ruleEditLane)
{
    createActions();
    m_bench.rulesPage->setStartAction(writeRulesAction);
    connect(&m_rules, &RulesController::changed, this, &RuleEditController::enableActions);
    connect(m_bench.tabs, &QTabWidget::currentChanged, this, &RuleEditController::enableActions);
    connect(&m_workspace, &Workspace::tableChanged, this, &RuleEditController::enableActions);

    connect(m_bench.ruleInspector, &RuleInspector::termRequested, this,
            [this](std::size_t term, const std::optional<Condition> &condition) {
                changeRule(condition ? tr("Set a Condition") : tr("Drop a Condition"),
                           [=](RuleList list, RuleIndex rule) {
                               return withTerm(std::move(list), rule, term, condition);
                           });
            });
    connect(m_bench.ruleInspector, &RuleInspector::conclusionRequested, this,
            [this](std::optional<LabelIndex> label) {
                changeRule(tr("Set a Rule's Class"), [=](RuleList list, RuleIndex rule) {
                    list[rule].conclusion = label;
                    return list;
                });
            });
    connect(m_bench.rulesPage, &RulesPage::policyChosen, this,
            [this](Conflict conflict, Unmatched unmatched) {
                enqueue(tr("Change How Rules Decide"), [=](RuleList list, const TrainingTable &table,
                                                           const Task &) {
                    return Outcome{withPolicy(std::move(list), conflict, unmatched, table.data, table.rows)};
                });
            });
    enableActions();
}

QAction *RuleEditController::addAction(const ActionText &text, const QString &brief,
                                       const std::function<void()> &slot)
{
    QAction *action = makeAction(this, text, slot);
    action->setIconText(brief);
    action->setToolTip(
        action->text().remove('&') +
        (text.shortcut.isEmpty() ? "" : " (" + text.shortcut.toString(QKeySequence::NativeText) + ")"));
    action->setShortcutContext(Qt::WidgetShortcut);
    m_bench.rulesPage->editTools()->addAction(action);
    m_bench.rulesPage->table()->addAction(action);
    m_actions << action;
    return action;
}

void RuleEditController::createActions()
{
    const auto move = [this](bool later) {
        changeRule(tr("Move a Rule"), [later](RuleList list, RuleIndex rule) {
            return withRuleMoved(std::move(list), rule, later);
        });
    };
    addAction({"addRule", tr("&Add a Rule"), Qt::Key_Insert, "plus"}, tr("Rule"),
              [this] { changeRule(tr("Add a Rule"), withRuleAfter, true); });
    m_exception =
        addAction({"addException", tr("Add an &Exception"), tr("Shift+Ins"), "plus"}, tr("Exception"),
                  [this] { changeRule(tr("Add an Exception"), withExceptionTo, true); });
    m_earlier = addAction({"moveRuleUp", tr("Move the Rule &Up"), tr("Alt+Up"), "up"}, tr("Up"),
                          [move] { move(false); });
    m_later = addAction({"moveRuleDown", tr("Move the Rule &Down"), tr("Alt+Down"), "less"}, tr("Down"),
                        [move] { move(true); });
    m_switchOff =
        addAction({"switchRuleOff", tr("Switch the Rule &Off"), Qt::Key_Space, "off"}, tr("Off"), [this] {
            changeRule(tr("Switch a Rule"), [](RuleList list, RuleIndex rule) {
                list[rule].enabled = !list[rule].enabled;
                return list;
            });
        });
    m_switchOff->setCheckable(true);
    m_remove = addAction({"removeRule", tr("&Remove the Rule"), QKeySequence::Delete, "close"}, tr("Remove"),
                         [this] { removeRule(); });
    addAction({"generalise", tr("&Generalise…"), {}, "fit"}, tr("Generalise…"),
              [this] { generaliseRules(); });
}

void RuleEditController::enableActions()
{
    writeRulesAction->setEnabled(m_workspace.isOpen());
    const RuleSheet *sheet = m_rules.sheet();
    const bool canEdit = sheet != nullptr && sheet->predicts() && m_workspace.currentRun() != nullptr &&
                         hasRules(unwrapped(m_workspace.currentRun()->model->body())) &&
                         m_bench.tabs->currentWidget() == m_bench.rulesPage;
    for (QAction *action : m_actions)
        action->setEnabled(canEdit);
    if (!canEdit)
        return;
    const RuleList &list = sheet->shown->rules.parts();
    const RuleIndex rule = m_rules.selectedRule().value_or(list.otherwiseIndex());
    for (QAction *action : {m_exception, m_remove, m_switchOff})
        action->setEnabled(rule < list.otherwiseIndex());
    m_earlier->setEnabled(canMoveRule(list, rule, false));
    m_later->setEnabled(canMoveRule(list, rule, true));
    m_switchOff->setChecked(!list[rule].enabled);
    m_actions.last()->setEnabled(sheet->schema().hasNominalClass());
}

void RuleEditController::writeRules()
{
    finishTyping();
    m_jobs.run(
        {ruleEditLane, tr("Starting a rule set")},
        [table = m_workspace.table(), font = QApplication::font(),
         seen = m_workspace.seenFiles()](const Task &task) {
            const ShownRun baseline = baselineRun(table, font, task);
            const TrainingTable &training = *baseline.training;
            return editedRun(baseline,
                             RuleSet(blankRules(training.data, labelledRows(training.data, training.rows))),
                             seen, font, task);
        },
        [this](ShownRun run) {
            m_bench.tabs->setCurrentWidget(m_bench.rulesPage);
            m_workspace.commitRun(tr("Start a Rule Set"), std::move(run));
            m_bench.rulesPage->setFocus();
            mention(tr("Add a rule, and give it conditions in the inspector."));
        });
}

void RuleEditController::generaliseRules()
{
    const std::optional<Generalising> options =
        askHowToGeneralise(m_bench.window(), m_rules.sheet()->schema());
    if (!options)
        return;
    enqueue(tr("Generalise the Rules"), [options = *options](RuleList list, const TrainingTable &table,
                                                             const Task &task) {
        Generalised wider = generalise(std::move(list), table.data, table.rows, options, task);
        const QString remark =
            tr("Dropped %1, merged %2, climbed to %3 and removed %4.")
                .arg(toQt(counted(wider.droppedConditions, "condition")), toQt(counted(wider.merged, "pair")),
                     toQt(counted(wider.climbed, "group")), toQt(counted(wider.subsumed, "needless rule")));
        return Outcome{std::move(wider.list), {}, false, remark};
    });
}

RuleId RuleEditController::selectedId() const
{
    return m_rules.sheet()->shown->rules.parts()[m_rules.selectedRule().value_or(noRule)].id;
}

void RuleEditController::removeRule()
{
    const RuleId id = selectedId();
    enqueue(tr("Remove a Rule"), [id](RuleList list, const TrainingTable &, const Task &) {
        const RuleIndex rule = positionOf(list, id);
        list = withoutRule(std::move(list), rule);
        const RuleId next = list[rule].id;
        return Outcome{std::move(list), next};
    });
}

void RuleEditController::changeRule(const QString &name,
                                    const std::function<RuleList(RuleList, RuleIndex)> &change, bool adds)
{
    const RuleId id = selectedId();
    enqueue(name, [=](RuleList list, const TrainingTable &, const Task &) {
        const RuleIndex rule = positionOf(list, id);
        const RuleId selected = adds ? unusedRuleId(list) : id;
        return Outcome{change(std::move(list), rule), selected, adds};
    });
}

void RuleEditController::enqueue(const QString &name, Change change)
{
    m_models.apply(name, [this, change = std::move(change)](const TrainingTable &table, const Model &model,
                                                            const Task &task) {
        Outcome outcome = change(editableRules(model, task), table, task.part(0, 0.7));
        RuleSet rules(refitted(std::exchange(outcome.list, {}), table.data, table.rows, task.part(0.7, 1)));
        return ModelEditor::Edited{std::move(rules), [this, outcome] {
                                       m_rules.selectNext(outcome.selected, outcome.startsCondition);
                                       if (!outcome.remark.isEmpty())
                                           mention(outcome.remark);
                                   }};
    });
}

} // namespace coppice
