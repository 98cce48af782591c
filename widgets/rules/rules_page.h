#pragma once

#include "widgets/rules/association_plot.h"
#include "widgets/rules/rule_table.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QStackedWidget>
#include <QString>
#include <QStringList>
#include <QToolBar>
#include <QToolButton>
#include <QWidget>

#include <memory>

namespace coppice {

/// The rule browser: a sheet of rules with its search, its filters, its policy and the tools that edit it.
class RulesPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit RulesPage(QWidget *parent = nullptr);

    RuleTable *table() const { return m_table; }
    QToolBar *editTools() const { return m_editTools; }
    void setStartAction(QAction *action);

    /// Null shows the hint. With `isRevision`, the filters and the place in the list stay.
    void setSheet(std::shared_ptr<const RuleSheet> sheet, bool isRevision);
    void showHint(const QString &hint);

    /// What the figures can be taken on, or for association rules what can be listed.
    void setSources(const QStringList &sources, int current);
    void showLine(int line);
    void startSearch();

    /// Points out the rules that fire for a row, if they are this model's that are on show.
    void markRuling(const Model &model, const Ruling &ruling);

signals:
    void sheetShown();
    void sourceChosen(int source);
    void policyChosen(coppice::Conflict conflict, coppice::Unmatched unmatched);
    void lineChosen(int line);

private:
    QWidget *createFilters();
    QWidget *createFooter();
    void offerFilters(const RuleSheet &sheet);
    void applyFilters();
    void showSummary();
    void followLink(const QString &link);

    QLabel *m_hint;
    QToolButton *m_start;
    QLineEdit *m_search;
    QComboBox *m_classes;
    QComboBox *m_columns;
    QComboBox *m_sources;
    QToolBar *m_editTools;
    RuleTable *m_table;
    AssociationPlot *m_plot;
    QWidget *m_policy;
    QComboBox *m_conflict;
    QComboBox *m_unmatched;
    QLabel *m_summary;
};

} // namespace coppice
