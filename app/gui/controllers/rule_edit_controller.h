#pragma once

#include "app/gui/controllers/rules_controller.h"
#include "app/gui/model_editor.h"

#include <QAction>
#include <QList>
#include <QString>

#include <functional>
#include <optional>

namespace coppice {

/// Edits the rules that the browser shows, each edit as one step to undo. The first edit of a learned model
/// makes a new one beside it.
class RuleEditController : public Controller {
    Q_OBJECT

public:
    RuleEditController(const WindowParts &parts, RulesController &rules);

    QAction *const writeRulesAction;
    QList<QAction *> actions() const { return m_actions; }

private:
    struct Outcome {
        RuleList list;
        std::optional<RuleId> selected;
        bool startsCondition = false;
        QString remark;
    };
    using Change = std::function<Outcome(RuleList, const TrainingTable &, const Task &)>;

    QAction *addAction(const ActionText &text, const QString &brief, const std::function<void()> &slot);
    void createActions();
    void enableActions();
    void writeRules();
    void generaliseRules();
    /// The default rule's, if none is selected.
    RuleId selectedId() const;
    void removeRule();

    /// Changes the selected rule, which stays selected; or with `adds`, gives way to the rule that is new.
    void changeRule(const QString &name, const std::function<RuleList(RuleList, RuleIndex)> &change,
                    bool adds = false);
    void enqueue(const QString &name, Change change);

    RulesController &m_rules;
    QList<QAction *> m_actions;
    QAction *m_exception = nullptr;
    QAction *m_remove = nullptr;
    QAction *m_earlier = nullptr;
    QAction *m_later = nullptr;
    QAction *m_switchOff = nullptr;
    ModelEditor m_models;
};

} // namespace coppice
