package leafveil.sdk.inference;

import java.io.IOException;

/** A model names a feature extractor that is not built in. */
public final class UnknownExtractorException extends IOException {
    public final String extractor;

    UnknownExtractorException(String extractor) {
        super(extractor);
        this.extractor = extractor;
    }
}
