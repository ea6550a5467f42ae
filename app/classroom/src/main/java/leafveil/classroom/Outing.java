package leafveil.classroom;

import java.io.IOException;
import leafveil.client.Classifier;
import leafveil.client.Diagnosis;
import leafveil.client.DiagnosisService;
import leafveil.images.Picture;
import leafveil.models.plan.Profile;

/** A private run on a model's input. */
interface Outing {
    Classifier.Result on(int[] input) throws IOException;

    /** With the checks on the photo, and the verdict, that the app gives it. */
    default Diagnosis diagnose(Profile model, Picture photo) throws IOException {
        return new DiagnosisService(new Classifier() {
                    @Override
                    public Profile terms() {
                        return model;
                    }

                    @Override
                    public Result classify(Input inputFor) throws IOException {
                        return on(inputFor.of(model));
                    }
                })
                .diagnose(photo);
    }
}
