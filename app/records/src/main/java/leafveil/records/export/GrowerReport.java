package leafveil.records.export;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import leafveil.io.Progress;
import leafveil.records.history.Ailment;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Fields;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Records;
import leafveil.records.pdf.PdfPages;
import leafveil.records.pdf.TextStyle;

/** The grower's report: a page of findings, then each field, each ailment's advice, and the list of photos. */
final class GrowerReport {
    private GrowerReport() {}

    static void write(
            Records records, Fields fields, RecordFilter filter, Exports.Options options, Path file, Progress progress)
            throws IOException {
        var words = new ReportWords(options.language());
        Survey survey = Survey.of(fields, filter);
        Fields.Farm farm = fields.farm();
        Map<Ailment, List<String>> notes = records.classes().stream()
                .collect(Collectors.toMap(
                        known -> new Ailment(known.crop(), known.label()), known -> words.parts(known.advice())));
        String title = words.text("title") + (farm.name().isEmpty() ? "" : " · " + farm.name());
        try (var pages = new PdfPages(title + " · " + words.date(options.today()))) {
            Set<Ailment> advised = new SummaryPage(pages, words, survey, notes).write(farm, options.today());

            pages.pageBreak();
            pages.heading(words.text("fields"));
            pages.paragraph(words.text("fields.method"), TextStyle.SMALL);
            for (FieldHistory field : survey.fields()) {
                var date = field.visits().getLast().date();
                RecordFilter visit = RecordFilter.ALL
                        .withField(field.name())
                        .withCrop(filter.crop())
                        .withDates(date, date);
                new FieldSection(pages, words, field).write(options.withPlaces() ? fields.places(visit) : List.of());
            }

            new AdviceSection(pages, words, records, filter, survey).write(notes, advised);
            new PhotoList(pages, words).write(records, filter, progress);
            pages.save(file);
        }
    }
}
