#pragma once

#include "core/export/text_table.h"

#include <QWidget>

class QLabel;

namespace coppice {

class Sheet;

/// What there is to say of a model apart from its test.
struct ModelFacts {
    std::string summary;
    std::vector<TextRow> importance;
    std::vector<TextRow> leaves;
};

class FactsView : public QWidget {
    Q_OBJECT

public:
    explicit FactsView(QWidget *parent = nullptr);

    void showFacts(ModelFacts facts);

signals:
    /// By its place among the leaves, in preorder.
    void leafChosen(std::size_t leaf);

private:
    QLabel *m_summary;
    Sheet *m_importance;
    Sheet *m_leaves;
};

} // namespace coppice
