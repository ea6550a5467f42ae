package leafveil.common.wording;

import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.error.VersionMismatchException;
import leafveil.protocol.api.session.ModelListing;
import leafveil.sdk.diagnosis.InputChangedException;
import leafveil.sdk.inference.CannotPrepareException;
import leafveil.sdk.inference.ConnectionFailedException;
import leafveil.sdk.inference.ModelNotOfferedException;
import leafveil.sdk.inference.PrivateClassifier;
import leafveil.sdk.inference.UnknownExtractorException;

/** Failures in English, the same in the window and in the terminal. */
public final class Failures {
    private Failures() {}

    /** One line, in lower case and without a full stop. */
    public static String describe(Throwable failure) {
        return Formats.oneLine(
                switch (failure) {
                    case ConnectionFailedException e ->
                        "cannot connect to the server at " + e.address + ": " + causeOf(e);
                    case ModelNotOfferedException e -> describeOffer(e);
                    case VersionMismatchException e ->
                        "the server speaks protocol " + e.serverVersion + ", and this Leafveil speaks "
                                + e.clientVersion;
                    case ServerException e -> e.getCause() == null ? describe(e.code()) : describe(e.getCause());
                    case CannotPrepareException e -> describeLimit(e);
                    case UnknownExtractorException e ->
                        "the model takes its input as '" + e.extractor + "', which this Leafveil cannot make";
                    case InputChangedException _ ->
                        "the server has just changed to a model with another input; diagnose the photo again";
                    case NoSuchFileException e -> e.getFile() + " does not exist";
                    case AccessDeniedException e -> "you have no permission to use " + e.getFile();
                    case FileAlreadyExistsException e -> e.getFile() + " is in the way of a folder";
                    case CompletionException e when e.getCause() != null -> describe(e.getCause());
                    case OutOfMemoryError _ -> "Java ran out of memory";
                    default -> Objects.requireNonNullElseGet(failure.getMessage(), failure::toString);
                });
    }

    private static String describe(ErrorCode code) {
        return switch (code) {
            case UNREACHABLE -> "cannot connect to the server";
            case TIMEOUT -> "the server does not answer";
            case BROKEN -> "the connection broke";
            case WRONG_KEY -> "the server's key is not the one expected";
            case OTHER_VERSION -> "the server speaks another protocol";
            case WRONG_TOKEN -> "the server did not accept this client's token";
            case NO_CROP -> "the server has a model for each crop; choose one";
            case NO_SUCH_MODEL -> "the server has no such model";
            case STALE_TICKET -> "the server no longer knows the ticket";
            case REVOKED -> "this invite has been revoked; ask the company for a new one";
            case BUSY -> "the server is busy; try again in a moment";
            case TOO_FAST -> "this account has reached its limit for one minute; try again shortly";
            case QUOTA ->
                "this account has used its diagnoses for today, which ends at midnight UTC; prepared ones still work";
            case RECONNECT -> "the server asks for a new connection";
            case SUSPENDED -> "this account is suspended, as a client of it failed the server's check; ask the company";
            case NOT_TRUSTED ->
                "the server cannot check a client on the ot back end or an encoder, and keeps those for accounts that it trusts; use gc, or ask the company";
        };
    }

    private static String causeOf(ConnectionFailedException failure) {
        return switch (Objects.requireNonNull(failure.getCause())) {
            case UnknownHostException _ -> "its name cannot be looked up";
            case SocketTimeoutException _ -> "it gave no answer in " + failure.timeout.toSeconds() + " s";
            case Throwable cause ->
                failure.code() == ErrorCode.WRONG_KEY ? "its key is not the one expected" : describe(cause);
        };
    }

    private static String describeOffer(ModelNotOfferedException failure) {
        if (failure.code() == ErrorCode.NO_CROP) {
            return failure.offered.stream()
                    .map(listing -> listing.crops().getFirst())
                    .distinct()
                    .collect(Collectors.joining(
                            ", ", "the server has a model for each of ", "; choose the crop (--model CROP)"));
        }
        String names = failure.offered.stream().map(ModelListing::name).collect(Collectors.joining(", "));
        return "the server has no model '" + failure.wanted + "'; it has " + (names.isEmpty() ? "none" : names);
    }

    private static String describeLimit(CannotPrepareException failure) {
        long spare = PrivateClassifier.SPARE_DISK_BYTES;
        return switch (failure.reason) {
            case NO_PREPROCESSING -> "an encoder has nothing to prepare, as all its work needs the photo";
            case MODEL_TOO_LARGE -> "this model is too large to prepare ahead in the memory that Java has";
            case QUOTA ->
                "none were made, as this account may start or prepare only " + failure.available
                        + " more today, which ends at midnight UTC";
            case SERVER_SPACE ->
                "none were made, as the server has room for only " + failure.available
                        + " more of this account's tickets";
            case DISK_SPACE ->
                "the disk is too full: this needs %s and %d MB to spare, and %s is free"
                        .formatted(
                                Formats.size(failure.needed - spare),
                                spare / 1_000_000,
                                Formats.size(failure.available));
        };
    }
}
