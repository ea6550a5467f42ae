package leafveil.cli.diagnosis;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import leafveil.cli.options.ClassifierOptions;
import leafveil.cli.options.UsageErrors;
import leafveil.cli.output.JsonOutput;
import leafveil.cli.output.TerminalProgress;
import leafveil.cli.output.TextOutput;
import leafveil.common.wording.Formats;
import leafveil.images.folders.PhotoFiles;
import leafveil.records.history.PlantDetails;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.Diagnosis.Status;
import leafveil.sdk.diagnosis.DiagnosisService;
import leafveil.sdk.diagnosis.PlantVerdict;
import leafveil.sdk.inference.Classifier;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "diagnose", description = "Diagnose photos in private.")
public final class DiagnoseCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Mixin
    ClassifierOptions model;

    @Option(names = "--plant", description = "The photos are leaves of one plant: end with one verdict for it.")
    boolean plant;

    @Option(names = "--json", description = "Print one JSON object for each photo.")
    boolean json;

    @Option(names = "--save", description = "Add the photos and results to the records that the window shows.")
    boolean save;

    @Option(
            names = "--field",
            paramLabel = "NAME",
            description = "With --save: the field, in place of the folder's name or that of earlier photos nearby.")
    @Nullable
    String field;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A photo, or a folder to search for photos.")
    List<Path> paths;

    @Override
    public Integer call() throws IOException {
        String fieldName = field;
        if (fieldName != null) {
            if (!save) {
                throw new ParameterException(command.commandLine(), "--field needs --save");
            }
            UsageErrors.checked(command, () -> PlantDetails.checkedName(fieldName));
        }
        List<PhotoFiles.Found> found = new ArrayList<>();
        for (Path path : paths) {
            found.add(PhotoFiles.search(path));
        }
        PrintWriter err = command.commandLine().getErr();
        err.print(TextOutput.passedOver(
                found.stream().flatMap(each -> each.passedOver().stream()).toList()));
        err.flush();
        if (!save) {
            return model.withClassifier(
                    command, true, classifier -> diagnoseAll(classifier, found, DiagnosisService::diagnose));
        }
        try (var batch = new SavedBatch();
                var progress = new TerminalProgress(err)) {
            batch.plan(paths, field, progress);
            int status =
                    model.withClassifier(command, true, classifier -> diagnoseAll(classifier, found, batch::diagnose));
            if (plant) {
                batch.joinNew();
            }
            err.printf("%s", batch.summary());
            return status;
        }
    }

    private int diagnoseAll(
            Classifier classifier,
            List<PhotoFiles.Found> found,
            IOBiFunction<DiagnosisService, Path, Diagnosis> diagnose)
            throws IOException {
        var service = new DiagnosisService(classifier, model.cropFor(classifier), null);
        if (!json) {
            print(TextOutput.notice(classifier.fallback()));
        }
        List<Diagnosis> leaves = new ArrayList<>();
        boolean failed = false;
        var undone = new ArrayDeque<>(
                found.stream().flatMap(each -> each.photos().stream()).toList());
        for (int index = 0; index < paths.size(); index++) {
            Path path = paths.get(index);
            List<Path> photos = found.get(index).photos();
            if (photos.isEmpty()) {
                print(path, Diagnosis.unreadable(new IOException("this folder holds no photos")), false);
                failed = true;
            }
            for (Path photo : photos) {
                Diagnosis diagnosis = diagnoseNext(next -> diagnose.apply(service, next), undone);
                boolean alone = paths.size() == 1 && photos.size() == 1;
                print(photo, diagnosis, alone);
                if (alone && !json) {
                    print(TextOutput.shortlist(diagnosis) + TextOutput.note(diagnosis));
                }
                failed |= diagnosis.status() == Status.UNREADABLE;
                if (plant) {
                    leaves.add(diagnosis);
                }
            }
        }
        if (plant) {
            PlantVerdict verdict = PlantVerdict.of(leaves);
            print(json ? JsonOutput.plant(verdict) + System.lineSeparator() : TextOutput.plant(verdict));
        }
        return failed ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private Diagnosis diagnoseNext(IOFunction<Path, Diagnosis> diagnose, Queue<Path> undone) throws IOException {
        try {
            Diagnosis diagnosis = diagnose.apply(undone.element());
            undone.remove();
            return diagnosis;
        } catch (IOException e) {
            if (paths.size() > 1 || Files.isDirectory(paths.getFirst())) {
                command.commandLine().getErr().printf("%s", TextOutput.undone(undone));
            }
            throw e;
        }
    }

    private void print(Path photo, Diagnosis diagnosis, boolean inFull) throws IOException {
        String name = Formats.oneLine(photo.toString());
        if (json) {
            print(JsonOutput.diagnosis(photo, diagnosis) + System.lineSeparator());
        } else {
            print(inFull ? TextOutput.inFull(name, diagnosis) : TextOutput.headline(name, diagnosis));
        }
    }

    private void print(String text) throws IOException {
        PrintWriter out = command.commandLine().getOut();
        out.print(text);
        if (out.checkError()) {
            throw new IOException("cannot write to standard output");
        }
    }
}
