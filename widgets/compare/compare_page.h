#pragma once

#include "core/evaluation/comparison.h"

#include <QAction>
#include <QList>
#include <QSplitter>
#include <QStackedWidget>
#include <QString>
#include <QWidget>

class QLabel;
class QToolBar;

namespace coppice {

class ChartPlot;
class ExperimentView;
class PairView;
class Sheet;
struct ModelPair;

/// Several learners on the same folds, with any two side by side; or an experiment over several tables.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(QWidget *parent = nullptr);

    void offerActions(const QList<QAction *> &starts, QAction *keep);
    /// With none, it says how to begin.
    void showContenders(std::span<const Contender> contenders, const Schema &schema, const QString &method);
    std::vector<std::size_t> selectedContenders() const;
    /// Null shows the plot again.
    void showPair(const ModelPair *pair);

    /// It is made on first use.
    ExperimentView *showExperiment();

signals:
    void contendersSelected();
    void disagreementsRequested();

private:
    QToolBar *m_tools;
    QStackedWidget *m_pages;
    QLabel *m_method;
    Sheet *m_table;
    QSplitter *m_halves;
    QStackedWidget *m_below;
    ChartPlot *m_plot = nullptr;
    PairView *m_pair = nullptr;
    ExperimentView *m_experiment = nullptr;
};

} // namespace coppice
