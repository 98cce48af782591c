#pragma once

#include "core/export/text_table.h"
#include "core/model/model.h"
#include "widgets/data/table_model.h"

#include <QFont>
#include <QString>
#include <QWidget>

#include <array>
#include <memory>
#include <set>

class QLabel;
class QPushButton;
class QStackedWidget;

namespace coppice {

class Sheet;
class TreeCanvas;
class TreeScene;

/// Two models of one table, with what each has that the other has not. Work for a worker.
struct ModelPair {
    struct Side {
        QString title;
        std::shared_ptr<const TreeScene> scene; ///< If both are trees.
        std::vector<NodeIndex> differentNodes;
        std::vector<TextRow> rules; ///< Otherwise.
        std::set<std::size_t> differentRules;
    };

    ModelPair(const std::array<std::shared_ptr<const Model>, 2> &models, const Dataset &table,
              const QFont &font, const Task &task);

    std::array<Side, 2> sides;
    Dataset data;
    SharedRows disagreeing;
};

class PairView : public QWidget {
    Q_OBJECT

public:
    explicit PairView(QWidget *parent = nullptr);

    void showPair(const ModelPair &pair);

signals:
    void rowsRequested();

private:
    struct Side {
        QLabel *title;
        QStackedWidget *stack;
        TreeCanvas *canvas;
        Sheet *rules;
    };

    std::array<Side, 2> m_sides{};
    QLabel *m_summary;
    QPushButton *m_showRows;
};

} // namespace coppice
