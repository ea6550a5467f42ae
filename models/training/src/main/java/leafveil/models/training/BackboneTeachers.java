package leafveil.models.training;

import java.io.IOException;
import java.util.List;
import leafveil.io.Progress;
import leafveil.models.backbone.Backbone;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Taxonomy;
import leafveil.models.training.data.SoftLabeller;
import leafveil.models.training.learning.Distillation;
import leafveil.models.weights.Model;

/** Models on the backbone as the teachers of a network on the leaf grid. They teach which ailment, and not which crop. */
record BackboneTeachers(List<Model> models, String crop, Progress progress) implements SoftLabeller.Factory {
    @Override
    public SoftLabeller forClasses(List<String> classes) throws IOException {
        if (models.isEmpty()) {
            return SoftLabeller.NONE;
        }
        List<String> named = classes.stream()
                .filter(label -> !label.equals(ModelMetadata.OTHER))
                .map(label -> new Taxonomy.Taxon(crop, label).qualifiedName())
                .toList();
        for (Model model : models) {
            for (String name : named) {
                if (!model.metadata().classes().contains(name)) {
                    throw new IOException("the teacher " + model.metadata().name() + " has no class " + name);
                }
            }
        }
        Backbone backbone = BackboneTraining.backbone(progress);
        return (photo, label) -> {
            float[] soft = new float[classes.size()];
            if (label == named.size()) {
                soft[label] = 1;
                return soft;
            }
            int[] features = backbone.extract(photo).values();
            for (Model model : models) {
                double[] shares = softened(model, features, named);
                for (int i = 0; i < shares.length; i++) {
                    soft[i] += (float) shares[i] / models.size();
                }
            }
            return soft;
        };
    }

    private double[] softened(Model model, int[] features, List<String> classes) {
        int[] scores = model.evaluate(new Taxonomy(model.metadata())
                .input(features, model.plan().input().area(), crop));
        double step = model.plan().calibration().scoreStep() / Distillation.TEMPERATURE;
        return Calibration.softmax(classes.stream()
                .mapToDouble(name -> step * scores[model.metadata().classes().indexOf(name)])
                .toArray());
    }
}
