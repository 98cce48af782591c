#pragma once

#include "core/io/table_reader.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;
class QTableWidget;

namespace coppice {

class NoticeBar;
class TableModel;
class TableView;

/// What one way of reading a file gives.
struct ImportPreview {
    std::optional<LoadedTable> table; ///< None if it cannot be read in this way.
    TableGlimpse glimpse;
    std::string fault;
    std::vector<Remedy> remedies;
};

/// Sets how a file is read. Whoever opens it reads the file after each change, and hands back the preview.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(const QString &fileName, ReadOptions options, QWidget *parent);

    const ReadOptions &options() const { return m_options; }
    void showPreview(ImportPreview preview);

    /// The table that is being previewed.
    const std::optional<LoadedTable> &table() const { return m_preview.table; }

signals:
    void optionsChanged();

private:
    void createFields();
    void showOptions();
    void takeOptions();
    void change(ReadOptions options);
    void listColumns(const Schema &schema);

    ReadOptions m_options;
    ImportPreview m_preview;
    QFormLayout *m_form;
    QComboBox *m_sheet;
    QComboBox *m_encoding;
    QComboBox *m_separator;
    QSpinBox *m_headerRow;
    QComboBox *m_decimalMark;
    QComboBox *m_dateOrder;
    QLineEdit *m_missingMarks;
    QCheckBox *m_keepsAllRows;
    QTableWidget *m_types;
    NoticeBar *m_fault;
    NoticeBar *m_notes;
    TableModel *m_model;
    TableView *m_view;
    QLabel *m_size;
    QPushButton *m_import;
};

} // namespace coppice
